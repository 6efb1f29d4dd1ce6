"""The standard spatial models at each size: parameters, reference results and speed targets."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Case:
    model: str
    size: str
    parameters: Mapping[str, float]
    # Enough for the bare loop to take about a third of a second.
    runs: int
    least_ratio: float
    # Each measure's mean and deviation at the end, over at least 1,000 runs of a bare loop.
    reference: Mapping[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.model}-{self.size}"

    def settings(self, scale: float = 1) -> list[str]:
        """`KEY=VALUE` for `scale` times the agents, at the same density."""
        factors = {"side": scale**0.5, "extent": scale**0.5}
        factors |= dict.fromkeys(("agents", "sheep", "wolves", "birds"), scale)
        return [
            f"{key}={round(value * factors[key]) if key in factors else value}"
            for key, value in self.parameters.items()
        ]


def _schelling(side: int, agents: int, radius: int, wanted: int) -> dict[str, float]:
    return {"side": side, "agents": agents, "radius": radius, "wanted": wanted, "rounds": 20}


def _wolves(side: int, sheep: int, wolves: int, regrowth: int, births: float) -> dict[str, float]:
    counts = {"side": side, "sheep": sheep, "wolves": wolves, "regrowth": regrowth, "rounds": 100}
    return {**counts, "sheep_births": births, "wolf_births": births / 2}


def _flocking(extent: int, birds: int, sight: int) -> dict[str, float]:
    return {"extent": extent, "birds": birds, "sight": sight, "rounds": 100}


_FEW_ANIMALS = {"sheep": (86.9, 19.4), "wolves": (36.2, 11.6), "grass": (242.8, 43.6)}
_MANY_ANIMALS = {"sheep": (1383, 153), "wolves": (2617, 221), "grass": (6107, 269)}

CASES = (
    Case(
        "schelling", "small", _schelling(40, 1000, 1, 3), 1000, 0.6, {"happy": (0.99784, 0.00163)}
    ),
    Case("schelling", "large", _schelling(100, 8000, 2, 8), 75, 0.6, {"happy": (0.99942, 0.0006)}),
    Case("schelling", "huge", _schelling(1000, 800_000, 2, 8), 1, 0.5),
    Case("wolf_sheep", "small", _wolves(25, 60, 40, 20, 0.2), 1200, 0.5, _FEW_ANIMALS),
    Case("wolf_sheep", "large", _wolves(100, 1000, 500, 10, 0.4), 40, 0.75, _MANY_ANIMALS),
    Case("wolf_sheep", "huge", _wolves(1000, 100_000, 50_000, 10, 0.4), 1, 1),
    Case("flocking", "small", _flocking(100, 200, 5), 75, 1.25, {"neighbours": (4.08, 0.47)}),
    Case("flocking", "large", _flocking(150, 400, 15), 16, 1.25, {"neighbours": (50.1, 9.2)}),
    Case("flocking", "huge", _flocking(1500, 40_000, 15), 1, 3.5),
)
