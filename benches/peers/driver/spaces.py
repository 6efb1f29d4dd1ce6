"""The spatial examples beside bare loops and Mesa: speed, memory, growth and equal results."""

import csv
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from . import install
from .console import format_megabytes, format_ratio, print_header, print_row, progress
from .jobs import Job
from .measure import best_of, measure
from .spatial_cases import CASES, Case

THREADS = 2
STANDARD_ERRORS = 4
BYTES_AN_AGENT = 100
BYTES_A_CELL = 16
GROWTH = 10
MOST_SLOWDOWN = 1.5


@dataclass(frozen=True)
class Programs:
    """Where the programs are. Those that are not given are built when first needed."""

    examples: Path | None = None
    baseline: Path | None = None

    def ours(self, case: Case, *words: str, scale: float = 1) -> Job:
        program = self.examples / case.model if self.examples else install.example(case.model)
        settings = [word for setting in case.settings(scale) for word in ("--set", setting)]
        return Job("ultradome", (str(program), *words, "--seed", "1", *settings))

    def run(self, case: Case, scale: float = 1, form: str = "json") -> Job:
        return self.ours(case, "run", "--threads", str(THREADS), "--format", form, scale=scale)

    def study(self, case: Case) -> Job:
        return self.ours(
            case, "study", "--threads", "1", "--runs", str(case.runs), "--format", "json"
        )

    def bare(self, case: Case) -> Job:
        program = self.baseline or install.peer("bare-spaces")
        return Job("bare loop", (str(program), case.model, case.size, str(case.runs)))

    def mesa(self, case: Case, runs: int) -> Job:
        port = (str(install.mesa_python()), str(install.MESA_PORT / "spaces.py"))
        return Job("Mesa", (*port, case.model, str(runs), *case.settings()))


def _verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def _output_of(job: Job) -> str:
    return install.output_of(*job.command)


def speed(programs: Programs, cases: Sequence[Case], repeats: int) -> bool:
    print_header("model", "turns/s", "bare loop", "ratio", "target", "")
    results = []
    for case in cases:
        # A study does not print its turns, and on average they are the bare loop's.
        study = replace(programs.study(case), turns_from=programs.bare(case))
        job = programs.run(case) if case.size == "huge" else study
        ours, bare = best_of(repeats, [job, programs.bare(case)], case.name)
        ratio = ours.turns_per_second / bare.turns_per_second
        results.append(ratio >= case.least_ratio)
        rates = (f"{run.turns_per_second / 1e6:.2f} M" for run in (ours, bare))
        print_row(case.name, *rates, f"{ratio:.2f}x", f"{case.least_ratio}x", _verdict(results[-1]))
    return all(results)


def mesa_speed(programs: Programs, cases: Sequence[Case], repeats: int) -> bool:
    print_header("model", "Mesa, turns/s", "over the bare loop")
    for case in (case for case in cases if case.size != "huge"):
        jobs = [programs.mesa(case, max(1, case.runs // 50)), programs.bare(case)]
        mesa, bare = (run.turns_per_second for run in best_of(repeats, jobs, case.name))
        print_row(case.name, f"{mesa:,.0f}", format_ratio(mesa / bare))
    return True


def growth(programs: Programs, cases: Sequence[Case], repeats: int) -> bool:
    """Memory, and the time of a turn, with ten times the huge size's agents."""
    print_header("model", "memory", "allowed", f"a turn, {GROWTH}x the agents", "allowed", "")
    results = []
    for case in (case for case in cases if case.size == "huge"):
        (huge,) = best_of(repeats, [programs.run(case)], case.name)
        progress(f"timing {GROWTH} times {case.name}")
        vast = measure(programs.run(case, GROWTH))
        slowdown = huge.turns_per_second / vast.turns_per_second
        cells = case.parameters.get("side", 0) ** 2
        allowed = GROWTH * (BYTES_AN_AGENT * _most_agents(programs, case) + BYTES_A_CELL * cells)
        # An agent that moves anywhere misses the cache in any program.
        most = math.inf if case.model == "schelling" else MOST_SLOWDOWN
        results.append(vast.peak_bytes < allowed and slowdown <= most)
        memory = map(format_megabytes, (vast.peak_bytes, allowed))
        limit = "any" if math.isinf(most) else f"{most}x"
        print_row(case.name, *memory, f"{slowdown:.2f}x", limit, _verdict(results[-1]))
    return all(results)


def _most_agents(programs: Programs, case: Case) -> float:
    if case.model != "wolf_sheep":
        return case.parameters.get("agents") or case.parameters["birds"]
    rows = csv.DictReader(_output_of(programs.run(case, form="csv")).splitlines())
    return max(float(row["sheep"]) + float(row["wolves"]) for row in rows)


def agreement(programs: Programs, cases: Sequence[Case], ports_only: bool) -> bool:
    """Every program's means must lie within four standard errors of the reference."""
    print_header("model", "program", "measure", "mean", "reference", "allowed gap", "")
    results = []
    for case in (case for case in cases if case.reference):
        jobs = [programs.bare(case), programs.mesa(case, max(1, case.runs // 200))]
        for job in jobs if ports_only else [programs.study(case), *jobs]:
            progress(f"checking {case.name} on {job.name}")
            printed = json.loads(_output_of(job))
            point = printed["points"][0] if "points" in printed else printed
            for name, (expected, deviation) in case.reference.items():
                mean = point.get("measures", point)[name]["mean"]
                gap = STANDARD_ERRORS * deviation * math.sqrt(1 / point["runs"] + 1 / 1000)
                results.append(abs(mean - expected) <= gap)
                figures = (f"{mean:.5g}", f"{expected:.5g}", f"{gap:.2g}")
                print_row(
                    case.name, job.name, name, *figures, "agrees" if results[-1] else "DIFFERS"
                )
    return all(results)


PARTS = ("speed", "growth", "mesa", "means")


def check(programs: Programs, names: Sequence[str], parts: Sequence[str], repeats: int) -> bool:
    cases = [case for case in CASES if case.name in names]
    timed = {"speed": speed, "growth": growth, "mesa": mesa_speed}
    results = []
    for part in parts:
        if part in timed:
            results.append(timed[part](programs, cases, repeats))
        else:
            results.append(agreement(programs, cases, ports_only=False))
        print()
    return all(results)


def check_ports() -> bool:
    """Builds none of our examples, whose means the crate's own tests hold."""
    return agreement(Programs(), [case for case in CASES if case.size == "small"], ports_only=True)
