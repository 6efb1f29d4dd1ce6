#!/usr/bin/env bash
# Submits a study to Slurm: an array with a task for each shard, and a job that then merges them.
# Prints the two job ids. The same command again plays only what is still missing.
# For a model of your own, set ULTRADOME to the path of its program.
set -euo pipefail

fail() {
    printf '%s\n' "$1" \
        "usage:   $0 SHARDS FOLDER --seed S [other flags of 'ultradome study']" \
        "example: $0 100 results --seed 1 --compare weapons --runs 1e10" >&2
    exit 2
}

[[ $# -ge 2 && $1 =~ ^[1-9][0-9]*$ && $2 != -* ]] || fail "give the number of shards and a folder"
shards=$1 folder=$2
shift 2

# Files that cover the whole study are the merge job's to write.
study_flags=("$@") task_flags=() merge_flags=() seeded=
while (($#)); do
    case $1 in
        --each=* | --series=* | --html=* | --table=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
        --each | --series | --html | --table)
            (($# >= 2)) || fail "$1 needs a file"
            merge_flags+=("$1" "$2")
            # This makes each task keep its rows or its curves in the folder.
            [[ $1 == --html || $1 == --table ]] || task_flags+=("$1" /dev/null)
            shift 2
            ;;
        --excel)
            merge_flags+=("$1")
            shift
            ;;
        --same-model)
            task_flags+=("$1")
            merge_flags+=("$1")
            shift
            ;;
        --precision | --precision=*) fail "a shard sees only its own runs, so give --runs, not $1" ;;
        *)
            [[ ${1%%=*} != --seed ]] || seeded=yes
            task_flags+=("$1")
            shift
            ;;
    esac
done
[[ $seeded ]] || fail "give a --seed, so that all shards play one study"

# The jobs get the program as an argument, since SBATCH_EXPORT=NONE gives them no environment.
program=$(command -v "${ULTRADOME:-ultradome}") ||
    fail "cannot run ${ULTRADOME:-ultradome}: put it on the PATH, or set ULTRADOME to its path"

# sbatch would only say "Invalid job array specification".
config=$(scontrol show config 2>/dev/null) || config=
for limit in MaxArraySize max_array_tasks; do
    [[ $config =~ $limit\ *=\ *([0-9]+) ]] || continue
    most=${BASH_REMATCH[1]}
    ((${#shards} < 10 && shards <= most)) ||
        fail "$shards shards are more than this cluster's $limit of $most: give at most $most"
done

# A slip in the flags, or a folder that holds another study, would fail every task.
"$program" study "${study_flags[@]}" --out "$folder" --shard "0/$shards" --dry-run

# The jobs run a copy, which no rebuild changes. It keeps its name, which pages show.
read -r checksum _ < <(cksum <"$program")
copy=$folder/programs/$checksum/${program##*/}
[[ $copy == /* ]] || copy=$PWD/$copy
if [[ ! -e $copy ]]; then
    mkdir -p "${copy%/*}"
    cp "$program" "$copy.$$"
    mv "$copy.$$" "$copy"
fi

here=$(dirname "${BASH_SOURCE[0]}")
mkdir -p "$folder/logs"
logs=${folder//%/%%}/logs

# On a federation, --parsable adds ";CLUSTER" to the id.
array=$(sbatch --parsable --array="0-$((shards - 1))" --output="$logs/shard-%a.log" \
    "$here/shard.sbatch" "$copy" "$shards" "$folder" "${task_flags[@]}")
# With afterany, the merge names any shard that failed; with afterok it would wait for ever.
merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output="$logs/merge.log" \
    "$here/merge.sbatch" "$copy" "$folder" ${merge_flags[@]+"${merge_flags[@]}"})

echo "The summary will be $folder/summary.txt, and the logs are in $folder/logs." >&2
echo "${array%%;*} ${merge%%;*}"
