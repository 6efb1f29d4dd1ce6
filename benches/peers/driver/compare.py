"""The table of ultradome's engines beside the ports."""

from collections.abc import Sequence
from pathlib import Path

from . import jobs
from .console import BenchError, format_megabytes, format_ratio, print_header, print_row
from .measure import best_of

# Above this, a task or an object for each gladiator takes minutes and gigabytes.
MOST_FOR_SLOW_CONTENDERS = 100_000


def compare(
    ours: jobs.Ultradome, baseline: Path | None, sizes: Sequence[int], threads: int, repeats: int
) -> None:
    # Everything is built before anything is timed.
    fields = [(size, _contenders(ours, baseline, size, threads)) for size in sizes]
    print_header(
        "program", "gladiators", "seconds", "turns a second", "against the bare loop", "peak memory"
    )
    for size, contenders in fields:
        results = best_of(repeats, contenders, f"{size:,} gladiators")
        for job, result in zip(contenders, results, strict=True):
            print_row(
                job.name,
                f"{size:,}",
                f"{result.seconds:.3f}",
                f"{result.turns_per_second:,.0f}",
                format_ratio(result.turns_per_second / results[0].turns_per_second),
                format_megabytes(result.peak_bytes),
            )
        lockstep_turns = {
            job.name: result.turns
            for job, result in zip(contenders, results, strict=True)
            if "packed" in job.command or "tasks" in job.command
        }
        # This extends the check of mean turns, which uses `study`, to the engines that are timed.
        if len(set(lockstep_turns.values())) > 1:
            raise BenchError(f"one seed gave different numbers of turns: {lockstep_turns}")


def _contenders(
    ours: jobs.Ultradome, baseline: Path | None, size: int, threads: int
) -> list[jobs.Job]:
    """The bare loop comes first."""
    thread_counts = sorted({1, threads})
    contenders = [
        jobs.bare(size, binary=baseline),
        *(ours.run("packed", size, count) for count in thread_counts),
        jobs.krabmaga(size),
    ]
    if size <= MOST_FOR_SLOW_CONTENDERS:
        contenders += [
            ours.run("tasks", size, threads),
            ours.run("free", size, threads),
            *(jobs.ractor(size, threads=count) for count in thread_counts),
            jobs.mesa(size),
        ]
    return contenders
