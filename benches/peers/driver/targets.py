"""The speed and memory that ultradome aims for, and whether it gets there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import install, jobs
from .console import (
    BenchError,
    format_megabytes,
    format_ratio,
    print_error,
    print_header,
    print_row,
    progress,
)
from .measure import Measurement, best_of, measure

THREADS = 2
MILLION = 1_000_000
KIB = 1024
# Its counts add up to a million.
ROSTER = install.PEERS / "groups.csv"
# With the jobs' seed. Following the winner costs most, since it lasts to the end.
WINNER_OF_A_MILLION = "Pugnax of Ostia 753"
OTHER_RULES = (
    "weapons.sling.strike=stone",
    "weapons.sling.roll=even",
    "weapons.sling.max_damage=16",
    "skins.stone.reduction=25",
    "skins.fire.reduction=35",
    "basic_shield=15",
    "luck.medicine=12",
    "luck.weapon=8",
    "luck.skin=14",
)


@dataclass(frozen=True)
class Target:
    name: str
    gladiators: int
    job: jobs.Job
    # A function, so that a reference is built only if its row is wanted.
    reference: Callable[[], jobs.Job] | None = None
    least_ratio: float = 0
    most_bytes: int | None = None
    runs_once: bool = False


def _targets(ours: jobs.Ultradome, baseline: Path | None) -> list[Target]:
    def bare(gladiators: int, tournaments: int = 1) -> Callable[[], jobs.Job]:
        return partial(jobs.bare, gladiators, tournaments, baseline)

    def packed(gladiators: int, *options: str) -> jobs.Job:
        return ours.run("packed", gladiators, THREADS, *options)

    our_million = partial(packed, MILLION)
    other_rules = [word for rule in OTHER_RULES for word in ("--set", rule)]
    return [
        Target("packed-1m", MILLION, packed(MILLION), bare(MILLION), least_ratio=3),
        Target(
            "packed-1m-one-thread",
            MILLION,
            ours.run("packed", MILLION, 1),
            bare(MILLION),
            least_ratio=1,
        ),
        Target(
            "packed-10m",
            10 * MILLION,
            packed(10 * MILLION),
            bare(10 * MILLION),
            least_ratio=4.5,
            most_bytes=16 * 10 * MILLION,
        ),
        Target(
            "packed-100m",
            100 * MILLION,
            packed(100 * MILLION),
            our_million,
            least_ratio=1 / 1.5,
            most_bytes=24 * 100 * MILLION,
            runs_once=True,
        ),
        Target(
            "tasks-100k",
            100_000,
            ours.run("tasks", 100_000, THREADS),
            bare(100_000),
            least_ratio=1 / 13,
            most_bytes=KIB * 100_000,
        ),
        Target(
            "tasks-1m",
            MILLION,
            ours.run("tasks", MILLION, THREADS),
            most_bytes=KIB * MILLION,
            runs_once=True,
        ),
        Target(
            "log-200k",
            200_000,
            ours.full_log("packed", 200_000, THREADS),
            bare(200_000),
            least_ratio=1 / 6,
            most_bytes=100 * MILLION,
        ),
        Target(
            "follow-1m",
            MILLION,
            ours.follow(WINNER_OF_A_MILLION, MILLION, THREADS),
            our_million,
            least_ratio=1 / 1.5,
        ),
        Target(
            "rules-1m", MILLION, packed(MILLION, *other_rules), our_million, least_ratio=1 / 1.3
        ),
        Target(
            "roster-1m",
            MILLION,
            ours.roster("packed", ROSTER, THREADS),
            our_million,
            least_ratio=1 / 1.3,
        ),
        Target(
            "free-100k",
            100_000,
            ours.run("free", 100_000, THREADS),
            partial(jobs.ractor, 100_000, threads=THREADS),
            least_ratio=1,
        ),
        Target(
            "study-20", 20, ours.study(20, 100_000, THREADS), bare(20, 100_000), least_ratio=2.25
        ),
    ]


def names() -> list[str]:
    return [target.name for target in _targets(jobs.Ultradome(Path()), None)]


def check(ours: jobs.Ultradome, baseline: Path | None, only: Sequence[str], repeats: int) -> bool:
    """Prints a row for each target named in `only`, and tells whether all were met."""
    wanted = [target for target in _targets(ours, baseline) if target.name in only]
    # Everything is built before anything is timed.
    references = [target.reference() if target.reference else None for target in wanted]
    titles = ("turns a second", "against", "its turns a second", "ratio", "at least")
    titles_of_memory = ("peak memory", "at most", "bytes a gladiator")
    print_header("target", *titles, *titles_of_memory, "verdict")

    all_met = True
    for target, reference in zip(wanted, references, strict=True):
        try:
            all_met &= _check_one(target, reference, repeats)
        except BenchError as error:
            print_error(error)
            print_row(target.name, *[""] * len(titles + titles_of_memory), "FAILED")
            all_met = False
    return all_met


def _check_one(target: Target, reference: jobs.Job | None, repeats: int) -> bool:
    result, other = _time(target, reference, repeats)
    met = target.most_bytes is None or result.peak_bytes <= target.most_bytes
    comparison = [""] * 4
    if reference and other:
        ratio = result.turns_per_second / other.turns_per_second
        met &= ratio >= target.least_ratio
        comparison = [
            reference.name,
            f"{other.turns_per_second:,.0f}",
            format_ratio(ratio),
            format_ratio(target.least_ratio),
        ]
    print_row(
        target.name,
        f"{result.turns_per_second:,.0f}",
        *comparison,
        format_megabytes(result.peak_bytes),
        format_megabytes(target.most_bytes) if target.most_bytes else "",
        # In a small dome the figure would only measure the program itself.
        f"{result.peak_bytes / target.gladiators:,.1f}" if target.gladiators >= 100_000 else "",
        "met" if met else "MISSED",
    )
    return met


def _time(
    target: Target, reference: jobs.Job | None, repeats: int
) -> tuple[Measurement, Measurement | None]:
    if target.runs_once:
        progress(f"timing {target.name}")
        result = measure(target.job)
        return result, best_of(repeats, [reference], reference.name)[0] if reference else None
    results = best_of(repeats, [target.job, reference] if reference else [target.job], target.name)
    return results[0], results[1] if reference else None
