#!/usr/bin/env bash
# The job that submit.sh starts after the array: it writes the summary in each format.
#SBATCH --job-name=ultradome-merge
#SBATCH --time=00:30:00
#SBATCH --requeue
set -euo pipefail

folder=$1
shift
draft=$folder/.summary-$SLURM_JOB_ID
trap 'rm -f "$draft"' EXIT

# A summary appears whole or not at all.
summarise() {
    "${ULTRADOME:-ultradome}" merge "$folder" "${@:2}" >"$draft"
    mv "$draft" "$folder/$1"
}

summarise summary.json --format json
summarise summary.csv --format csv
summarise summary.txt "$@"
