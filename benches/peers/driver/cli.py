"""Flags in, exit status out."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import agreement, compare, install, jobs, plot, targets
from .console import BenchError, print_error


@dataclass(frozen=True)
class Effort:
    sizes: Sequence[int]
    repeats: int
    gladiators_checked_per_port: int


FULL = Effort(sizes=(10_000, 100_000, 1_000_000), repeats=2, gladiators_checked_per_port=100_000)
QUICK = Effort(sizes=(2_000,), repeats=1, gladiators_checked_per_port=15_000)


def _count(text: str) -> int:
    if not text.replace("_", "").isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _sizes(text: str) -> list[int]:
    sizes = [_count(size) for size in text.split(",")]
    if 1 in sizes:
        raise argparse.ArgumentTypeError("one gladiator plays no turns")
    return sizes


def _executable(text: str) -> Path:
    if not (Path(text).is_file() and os.access(text, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{text} is not an executable file")
    return Path(text).absolute()


def _target_names(text: str) -> list[str]:
    for name in text.split(","):
        if name not in targets.names():
            raise argparse.ArgumentTypeError(f"{name!r} is none of {', '.join(targets.names())}")
    return text.split(",")


def _parse(words: list[str]) -> argparse.Namespace:
    programs = argparse.ArgumentParser(add_help=False)
    programs.add_argument(
        "--ultradome", type=_executable, metavar="PATH", help="measure this binary; build none"
    )
    programs.add_argument(
        "--baseline", type=_executable, metavar="PATH", help="time another bare loop"
    )

    parser = argparse.ArgumentParser(description="Measure ultradome beside its peers.")
    commands = parser.add_subparsers(dest="command", required=True)

    table = commands.add_parser("compare", parents=[programs], help="beside the ports (default)")
    table.add_argument("--quick", action="store_true", help="a few seconds; not for quoting")
    table.add_argument("--sizes", type=_sizes, metavar="N,...", help="populations to time")
    table.add_argument("--threads", type=_count, default=2, help="default: %(default)s")
    table.add_argument("--repeats", type=_count, help=f"the best counts; default: {FULL.repeats}")

    aims = commands.add_parser("targets", parents=[programs], help="speed and memory targets")
    aims.add_argument(
        "--only",
        type=_target_names,
        default=targets.names(),
        metavar="NAME,...",
        help=f"of {', '.join(targets.names())}",
    )
    aims.add_argument("--repeats", type=_count, default=5, help="the best counts; default: 5")

    commands.add_parser("plot", help="`ultradome bench --format json` in, SVG out")

    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["compare", *words]
    return parser.parse_args(words)


def _run(options: argparse.Namespace) -> bool:
    if options.command == "plot":
        print(plot.svg(sys.stdin.read()))
        return True

    ours = jobs.Ultradome(options.ultradome or install.ultradome())
    if options.command == "targets":
        return targets.check(ours, options.baseline, options.only, options.repeats)

    effort = QUICK if options.quick else FULL
    sizes, repeats = options.sizes or effort.sizes, options.repeats or effort.repeats
    compare.compare(ours, options.baseline, sizes, options.threads, repeats)
    print()
    return agreement.check(ours, options.threads, effort.gladiators_checked_per_port)


def main() -> int:
    try:
        return 0 if _run(_parse(sys.argv[1:])) else 1
    except (BenchError, OSError) as error:
        print_error(error)
        return 1
    except KeyboardInterrupt:
        return 130
