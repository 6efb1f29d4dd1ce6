#!/usr/bin/env bash
# One task of the array that submit.sh starts. Fit the resources to your cluster.
#SBATCH --job-name=ultradome
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

program=$1 shards=$2 folder=$3
shift 3
exec "$program" study --threads "${SLURM_CPUS_PER_TASK:-1}" "$@" \
    --out "$folder" --shard "$SLURM_ARRAY_TASK_ID/$shards" >/dev/null
