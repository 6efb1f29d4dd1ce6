"""Draws the JSON of `ultradome bench` as an SVG of time a turn against population."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle, product

from .console import BenchError, format_threads

WIDTH, HEIGHT = 720, 400
LEFT, RIGHT, TOP, BOTTOM = 64, 560, 44, 348
LABEL_HEIGHT = 16
# Mid tones, which keep their contrast on both a white and a near-black page.
INK = "#7a828c"
COLOURS = ("#2f81d9", "#d0631b", "#22966a", "#b45bc4", "#d9506f", "#94851a")

Curves = dict[str, list[tuple[float, float]]]


@dataclass(frozen=True)
class LogAxis:
    decades: range
    start: float
    end: float

    @classmethod
    def around(cls, values: Sequence[float], start: float, end: float) -> "LogAxis":
        low = math.floor(math.log10(min(values)))
        high = max(math.ceil(math.log10(max(values))), low + 1)
        return cls(range(low, high + 1), start, end)

    def place(self, value: float) -> float:
        share = (math.log10(value) - self.decades[0]) / (len(self.decades) - 1)
        return round(self.start + share * (self.end - self.start), 1)


def svg(bench_json: str) -> str:
    curves = _read(bench_json)
    points = [point for curve in curves.values() for point in curve]
    across = LogAxis.around([gladiators for gladiators, _ in points], LEFT, RIGHT)
    up = LogAxis.around([nanoseconds for _, nanoseconds in points], BOTTOM, TOP)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
            f'viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="system-ui, sans-serif" '
            f'font-size="13" fill="{INK}">',
            "<title>Time a turn against population</title>",
            '<text x="12" y="22" font-size="15" font-weight="600">'
            "Time a turn (lower is faster)</text>",
            *_grid(across, up),
            *_curves(curves, across, up),
            "</svg>",
        ]
    )


def _read(bench_json: str) -> Curves:
    """Gladiators and nanoseconds a turn, by engine and thread count."""
    curves: Curves = defaultdict(list)
    try:
        for row in json.loads(bench_json):
            # A gladiator alone plays no turn, and zero has no place on a log scale.
            if row["turns"] > 0 and row["seconds"] > 0 and row["gladiators"] > 0:
                label = f"{row['engine']}, {format_threads(row['threads'])}"
                curves[label].append((row["gladiators"], row["seconds"] * 1e9 / row["turns"]))
    except (ValueError, LookupError, TypeError) as error:
        raise BenchError(
            f"expected the output of `ultradome bench --format json` ({error})"
        ) from error
    if not curves:
        raise BenchError("there are no rows to plot")
    return {label: sorted(points) for label, points in curves.items()}


def _grid(across: LogAxis, up: LogAxis) -> Iterator[str]:
    line = f'stroke="{INK}" stroke-opacity="0.25"'
    for decade in across.decades:
        x = across.place(10**decade)
        label = _tick_label(1, decade, ("", "k", "M", "G"))
        yield f'<path d="M{x} {TOP}V{BOTTOM}" {line}/>'
        yield f'<text x="{x}" y="{BOTTOM + 20}" text-anchor="middle">{label}</text>'
    multiples = (1, 2, 5) if len(up.decades) <= 5 else (1,)
    for decade, multiple in [*product(up.decades[:-1], multiples), (up.decades[-1], 1)]:
        y = up.place(multiple * 10**decade)
        label = _tick_label(multiple, decade, (" ns", " &#181;s", " ms", " s"))
        yield f'<path d="M{LEFT} {y}H{RIGHT}" {line}/>'
        yield f'<text x="{LEFT - 8}" y="{y}" dy="4" text-anchor="end">{label}</text>'
    yield f'<text x="{(LEFT + RIGHT) // 2}" y="{HEIGHT - 10}" text-anchor="middle">'
    yield "gladiators</text>"


def _tick_label(multiple: int, decade: int, units: Sequence[str]) -> str:
    thousands = min(max(decade // 3, 0), len(units) - 1)
    return f"{multiple * 10 ** (decade - 3 * thousands):g}{units[thousands]}"


def _curves(curves: Curves, across: LogAxis, up: LogAxis) -> Iterator[str]:
    colours = dict(zip(sorted(curves), cycle(COLOURS)))
    label_y = -math.inf
    # From the top down, so that each label need only clear the one before it.
    for label in sorted(curves, key=lambda label: -curves[label][-1][1]):
        colour = colours[label]
        dots = [(across.place(size), up.place(time)) for size, time in curves[label]]
        end_x, end_y = dots[-1]
        label_y = round(max(end_y, label_y + LABEL_HEIGHT), 1)
        path = " ".join(f"{x},{y}" for x, y in dots)
        yield f'<g fill="{colour}">'
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
        yield from (f'<circle cx="{x}" cy="{y}" r="3"/>' for x, y in dots)
        yield (
            f'<path d="M{end_x} {end_y}H{RIGHT}L{RIGHT + 12} {label_y}" fill="none" '
            f'stroke="{colour}" stroke-dasharray="1 4"/>'
        )
        yield (
            f'<text x="{RIGHT + 16}" y="{label_y}" dy="4" font-weight="600">{escape(label)}</text>'
        )
        yield "</g>"
