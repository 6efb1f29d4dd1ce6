"""Runs jobs under the stopwatch."""

import json
import os
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from . import install
from .console import BenchError, progress
from .jobs import Job


@dataclass(frozen=True)
class Measurement:
    turns: int
    # The sum of each tournament's squared length; only the ports report it.
    turns_squared: int | None
    seconds: float
    peak_bytes: int

    @property
    def turns_per_second(self) -> float:
        return self.turns / self.seconds


def measure(job: Job) -> Measurement:
    done = subprocess.run(
        [str(install.peer("stopwatch")), *job.command],
        env=os.environ | dict(job.environment),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL if job.turns_from else subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode != 0:
        raise BenchError(f"{shlex.join(job.command)} failed:\n{done.stderr.strip()}")
    cost = json.loads(done.stderr.splitlines()[-1])
    turns, squared = _count_once(job.turns_from) if job.turns_from else _count(job, done.stdout)
    return Measurement(turns, squared, cost["seconds"], cost["peak_bytes"])


def best_of(repeats: int, jobs: Sequence[Job], title: str) -> list[Measurement]:
    """Each job's fastest run. The jobs take turns, so a noisy spell does not fall on just one."""
    passes = []
    for repeat in range(1, repeats + 1):
        progress(f"timing {title}, pass {repeat} of {repeats}")
        passes.append([measure(job) for job in jobs])
    return [max(runs, key=lambda run: run.turns_per_second) for runs in zip(*passes, strict=True)]


def _count(job: Job, output: str) -> tuple[int, int | None]:
    try:
        result = json.loads(output)
        if "points" in result:
            point = result["points"][0]
            return round(point["turns"]["mean"] * point["runs"]), None
        return int(result["turns"]), result.get("turns_squared")
    except (ValueError, LookupError, TypeError) as error:
        raise BenchError(f"{shlex.join(job.command)} gave no turns: {output[:200]!r}") from error


@cache
def _count_once(job: Job) -> tuple[int, int | None]:
    return measure(job).turns, None
