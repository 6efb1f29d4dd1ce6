#!/usr/bin/env bash
# Runs the shipped Slurm scripts on a one-node cluster on loopback, requeues a task halfway, and
# compares the merged study with a local run, byte for byte.
set -euo pipefail

if [[ $# -eq 0 ]]; then
    cargo build --locked --bin ultradome --example wealth_exchange --example rumour
    program=$(realpath "${CARGO_TARGET_DIR:-target}/debug/ultradome")
    [[ $EUID -eq 0 ]] || exec sudo bash "$0" "$program"
else
    program=$1
fi

packages=(munge shellcheck slurm-client slurmctld slurmd)
if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) != installed ]]; then
    .ci/apt-install "${packages[@]}"
fi

scripts=$PWD/tournament/studies/slurm
shellcheck "$scripts"/*

work=$(mktemp -d)
daemons=()

clean_up() {
    local status=$?
    [[ $status -eq 0 ]] || tail -n 20 "$work"/*.log "$work"/*/logs/* >&2 || true
    if [[ -v cluster_is_up ]]; then
        scancel --partition=check || true
        wait_until "the jobs to end" queue_is_empty || true
    fi
    [[ ${#daemons[@]} -eq 0 ]] || kill "${daemons[@]}" || true
    wait
    rm -rf "$work"
}
trap clean_up EXIT

wait_until() {
    local deadline=$((SECONDS + 300))
    until "${@:2}"; do
        ((SECONDS < deadline)) || { echo "waited in vain for $1" >&2 && return 1; }
        sleep 0.2
    done
}

start_daemon() {
    "$@" >"$work/$1.log" 2>&1 &
    daemons+=($!)
}

node_is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
job_has() { scontrol show job "$1" | grep -q "$2"; }

# Its own key, ports and state keep it apart from any Slurm that the machine already runs.
start_cluster() {
    local node
    node=$(hostname --short)
    chmod a+rx "$work"
    mkdir "$work/controller" "$work/node"
    export SLURM_CONF=$work/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=check
SlurmUser=root
MailProg=/bin/true

SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
# A requeued job waits until its old credential has expired.
AuthInfo=socket=$work/munge.socket,cred_expire=10

StateSaveLocation=$work/controller
SlurmctldPidFile=$work/controller.pid
SlurmdSpoolDir=$work/node
SlurmdPidFile=$work/node.pid

# Containers have no control groups to hand out.
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none

# Two tasks at once on any machine, started without delay.
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=check Nodes=$node Default=YES
END
    mungekey --create --keyfile="$work/munge.key"
    start_daemon munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
        --pid-file="$work/munge.pid" --seed-file="$work/munge.seed"
    wait_until munge test -S "$work/munge.socket"
    start_daemon slurmctld -D
    start_daemon slurmd -D
    wait_until "the node" node_is_idle
    cluster_is_up=yes
}

start_cluster
cd "$work"
export ULTRADOME=$program

# Enough runs for about four seconds a shard, so that a task can be caught halfway.
study=(--compare weapons --vary weapons.sword.max_damage=20..28:4 --seed 1)
seconds=$(TIMEFORMAT=%3U && { time "$program" study "${study[@]}" --runs 3000 >/dev/null; } 2>&1)
study+=(--runs $((3000 * 12000 / 10#${seconds//[.,]/})))

ids=$("$scripts/submit.sh" 3 "the study" "${study[@]}" --each merged.csv)
read -r array merge <<<"$ids"
wait_until "a task's first save" grep -qs '"runs":[1-9]' "the study/shard-0-of-3.jsonl"
scontrol requeue "${array}_0"
wait_until "the jobs to end" queue_is_empty
job_has "$merge" JobState=COMPLETED
job_has "${array}_0" Restarts=1
# Only a task that resumes halfway says at which point.
grep "Resuming after .* at point" "the study/logs/shard-0.log"

"$program" study "${study[@]}" --out local --each local.csv | cmp - "the study/summary.txt"
cmp local.csv merged.csv
for format in csv json; do
    "$program" study "${study[@]}" --out local --format $format | cmp - "the study/summary.$format"
done

# Bad flags, or a folder of another study, are refused before anything is submitted.
"$scripts/submit.sh" 2 refused --seed 1 --set basic_shield=101 && exit 1
"$scripts/submit.sh" 3 "the study" --seed 2 --html other.html && exit 1
queue_is_empty
[[ ! -e refused && ! -e other.html ]]

# When the tasks fail, the merge job must fail too, and leave no summary.
ids=$(ULTRADOME=$(dirname "$program")/examples/rumour \
    "$scripts/submit.sh" 2 failed --seed 1 --set fault=agent)
wait_until "the jobs to end" queue_is_empty
job_has "${ids#* }" JobState=FAILED
[[ ! -e failed/summary.txt ]]

# The scripts take the program of any model, here by a relative path.
cp "$(dirname "$program")/examples/wealth_exchange" model
study=(--vary "agents=10,30" --set rounds=20 --runs 200 --seed 1)
ULTRADOME=./model "$scripts/submit.sh" 3 wealth "${study[@]}" --each merged.csv --html merged.html >/dev/null
# A rebuild while the tasks are queued changes nothing.
mv model kept
wait_until "the jobs to end" queue_is_empty
mv kept model
./model study "${study[@]}" --format json --each local.csv --html local.html | cmp - wealth/summary.json
cmp local.csv merged.csv
cmp local.html merged.html

# Too many shards are refused before anything is submitted.
refusal=$("$scripts/submit.sh" 1002 many --seed 1 2>&1) && exit 1
[[ $refusal == *"MaxArraySize of 1001"* && ! -e many ]]

# Jobs that inherit no environment still find the program. A season's table is of all shards.
study=(--seed 1 --runs 50 --points "3,1")
SBATCH_EXPORT=NONE "$scripts/submit.sh" 2 bare "${study[@]}" --table merged.csv >/dev/null
wait_until "the jobs to end" queue_is_empty
"$program" study "${study[@]}" --table local.csv | cmp - bare/summary.txt
cmp local.csv merged.csv

echo "Slurm and a local run agree."
