"""Flags in, exit status out."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import agreement, compare, install, jobs, plot, spaces, targets
from .console import BenchError, print_error
from .spatial_cases import CASES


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


def _some_of(names: Sequence[str]) -> dict[str, Any]:
    """The options of a flag that takes some of `names`, and all of them by default."""

    def parse(text: str) -> list[str]:
        for name in text.split(","):
            if name not in names:
                raise argparse.ArgumentTypeError(f"{name!r} is none of {', '.join(names)}")
        return text.split(",")

    help_text = f"of {', '.join(names)}"
    return {"type": parse, "default": names, "metavar": "NAME,...", "help": help_text}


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
    aims.add_argument("--only", **_some_of(targets.names()))
    aims.add_argument("--repeats", type=_count, default=5, help="the best counts; default: 5")

    spatial = commands.add_parser("spaces", help="the spatial examples beside bare loops and Mesa")
    spatial.add_argument("--only", **_some_of([case.name for case in CASES]))
    spatial.add_argument("--parts", **_some_of(spaces.PARTS))
    spatial.add_argument("--repeats", type=_count, default=3, help="the best counts; default: 3")
    spatial.add_argument("--quick", action="store_true", help="only check the ports' results")
    spatial.add_argument(
        "--examples", type=Path, metavar="FOLDER", help="measure the examples built here"
    )
    spatial.add_argument(
        "--baseline", type=_executable, metavar="PATH", help="time other bare loops"
    )

    commands.add_parser("plot", help="`ultradome bench --format json` in, SVG out")

    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["compare", *words]
    return parser.parse_args(words)


def _run(options: argparse.Namespace) -> bool:
    if options.command == "plot":
        print(plot.svg(sys.stdin.read()))
        return True

    if options.command == "spaces":
        if options.quick:
            return spaces.check_ports()
        programs = spaces.Programs(
            options.examples and options.examples.absolute(), options.baseline
        )
        return spaces.check(programs, options.only, options.parts, options.repeats)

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
