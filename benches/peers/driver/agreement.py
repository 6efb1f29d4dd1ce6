"""Checks that the ports play our game: their tournaments must last as long as ours."""

import math

from . import jobs
from .console import BenchError, print_header, print_row, progress
from .measure import Measurement, measure

# Small domes test the endgame and the odd seat; larger ones run their pools dry more evenly.
POPULATIONS = (20, 501)
# A faithful port lands further out than this about once in 16,000 checks.
MOST_STANDARD_ERRORS = 4
# The fast programs play this many times more tournaments than the slow ones.
FAST_FACTOR = 10


def check(ours: jobs.Ultradome, threads: int, gladiators_per_port: int) -> bool:
    """Prints a row for each port and population, and tells whether all agree."""
    print_header(
        "port", "gladiators", "tournaments", "mean turns", "ours", "allowed gap", "verdict"
    )
    verdicts = [
        _check_population(ours, threads, population, gladiators_per_port // population)
        for population in POPULATIONS
    ]
    return all(verdicts)


def _check_population(ours: jobs.Ultradome, threads: int, gladiators: int, few: int) -> bool:
    progress(f"checking mean turns at {gladiators} gladiators")
    many = few * FAST_FACTOR
    our_mean = measure(ours.study(gladiators, many, threads)).turns / many
    ports = [
        (jobs.bare(gladiators, many), many),
        (jobs.krabmaga(gladiators, few), few),
        (jobs.ractor(gladiators, few), few),
        (jobs.mesa(gladiators, few), few),
    ]
    samples = [measure(job) for job, _ in ports]
    # One game has one variance, so the largest sample speaks for all.
    variance = _variance(samples[0], many)

    all_agree = True
    for (job, tournaments), sample in zip(ports, samples, strict=True):
        mean = sample.turns / tournaments
        allowed_gap = MOST_STANDARD_ERRORS * math.sqrt(variance / tournaments + variance / many)
        agrees = abs(mean - our_mean) <= allowed_gap
        all_agree &= agrees
        figures = (f"{figure:,.1f}" for figure in (mean, our_mean, allowed_gap))
        verdict = "agrees" if agrees else "DIFFERS"
        print_row(job.name, f"{gladiators:,}", f"{tournaments:,}", *figures, verdict)
    return all_agree


def _variance(sample: Measurement, tournaments: int) -> float:
    if sample.turns_squared is None:
        raise BenchError("the bare loop did not report turns_squared")
    return (sample.turns_squared - sample.turns**2 / tournaments) / (tournaments - 1)
