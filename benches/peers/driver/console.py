"""Tables for standard output, progress for standard error."""

import sys


class BenchError(Exception):
    """Something went wrong that the user can act on; shown without a traceback."""


def progress(message: str) -> None:
    """On a terminal the next output replaces this line, so that tables stay whole."""
    erase_progress()
    print(message, end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)


def erase_progress() -> None:
    if sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr, flush=True)


def print_error(error: Exception) -> None:
    erase_progress()
    print(f"error: {error}", file=sys.stderr)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print_row("---", *["---:"] * (len(titles) - 1))


def print_row(*cells: str) -> None:
    erase_progress()
    print(f"| {' | '.join(cells)} |", flush=True)


def format_ratio(ratio: float) -> str:
    return f"{ratio:.2f}x" if ratio >= 0.5 else f"1/{1 / ratio:,.1f}"


def format_megabytes(size: float) -> str:
    return f"{size / 1e6:,.1f} MB"


def format_threads(threads: int) -> str:
    return "1 thread" if threads == 1 else f"{threads} threads"
