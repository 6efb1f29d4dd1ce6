"""The three standard spatial models on Mesa's own spaces.

`spaces.py MODEL RUNS KEY=VALUE...` takes the parameters of the example of that name.
"""

import json
import statistics
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import mesa
import numpy as np
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent


class SpatialModel(mesa.Model):
    def __init__(self, given: Mapping[str, float], seed: int) -> None:
        super().__init__(seed=seed)
        self.given = given
        self.turns = 0

    def square_grid(self, capacity: int | None) -> OrthogonalMooreGrid[Cell]:
        side = int(self.given["side"])
        return OrthogonalMooreGrid((side, side), capacity=capacity, random=self.random)

    def act(self, agents: mesa.agent.AgentSet) -> None:
        self.turns += len(agents)
        agents.shuffle_do("step")

    def measures(self) -> dict[str, float]:
        raise NotImplementedError


class Resident(CellAgent):
    model: "Schelling"
    cell: Cell

    def __init__(self, model: "Schelling", cell: Cell, group: int) -> None:
        super().__init__(model)
        self.cell = cell
        self.group = group
        self.happy = False

    def step(self) -> None:
        around: Iterable[Any] = self.cell.get_neighborhood(radius=self.model.radius).agents
        self.happy = sum(other.group == self.group for other in around) >= self.model.wanted
        if not self.happy:
            self.cell = self.model.grid.select_random_empty_cell()


class Schelling(SpatialModel):
    def __init__(self, given: Mapping[str, float], seed: int) -> None:
        super().__init__(given, seed)
        self.radius, self.wanted = int(given["radius"]), given["wanted"]
        self.grid = self.square_grid(capacity=1)
        homes = self.random.sample(self.grid.all_cells.cells, int(given["agents"]))
        self.residents = [Resident(self, cell, index % 2) for index, cell in enumerate(homes)]

    def step(self) -> None:
        self.act(self.agents)

    def measures(self) -> dict[str, float]:
        return {"happy": statistics.fmean(resident.happy for resident in self.residents)}


class Animal(CellAgent):
    model: "WolfSheep"
    cell: Cell
    BIRTHS: str

    def __init__(self, model: "WolfSheep", cell: Cell, energy: float) -> None:
        super().__init__(model)
        self.cell = cell
        self.energy = energy

    def meal(self) -> float:
        raise NotImplementedError

    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.meal() - 1
        if self.energy < 0:
            self.remove()  # type: ignore[no-untyped-call]
        elif self.random.random() < self.model.given[self.BIRTHS]:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)


class Sheep(Animal):
    BIRTHS = "sheep_births"

    def meal(self) -> float:
        if self.model.waits[self.cell.coordinate] > 0:
            return 0
        self.model.waits[self.cell.coordinate] = self.model.given["regrowth"] + 1
        return 5


class Wolf(Animal):
    BIRTHS = "wolf_births"

    def meal(self) -> float:
        prey = [other for other in self.cell.agents if isinstance(other, Sheep)]
        if not prey:
            return 0
        self.random.choice(prey).remove()  # type: ignore[no-untyped-call]
        return 13


class WolfSheep(SpatialModel):
    """Grass is one array, which is much faster than an agent for each patch."""

    def __init__(self, given: Mapping[str, float], seed: int) -> None:
        super().__init__(given, seed)
        grid = self.square_grid(capacity=None)
        shape = tuple(grid.dimensions)
        waits = self.rng.integers(1, int(given["regrowth"]) + 1, shape)
        self.waits = waits * self.rng.integers(0, 2, shape)
        for species, key, most_energy in ((Sheep, "sheep", 9), (Wolf, "wolves", 25)):
            for cell in self.random.choices(grid.all_cells.cells, k=int(given[key])):
                species(self, cell, self.random.randint(0, most_energy))

    def step(self) -> None:
        self.act(self.agents_by_type[Sheep])
        self.act(self.agents_by_type[Wolf])
        self.waits -= self.waits > 0

    def measures(self) -> dict[str, float]:
        return {
            "sheep": len(self.agents_by_type[Sheep]),
            "wolves": len(self.agents_by_type[Wolf]),
            "grass": int(np.count_nonzero(self.waits == 0)),
        }


class Bird(ContinuousSpaceAgent):
    model: "Flocking"

    def __init__(self, model: "Flocking") -> None:
        super().__init__(model.sky, model)
        self.position = model.rng.uniform(0, model.given["extent"], 2)
        self.heading = model.rng.uniform(-1, 1, 2)
        self.seen = 0

    def step(self) -> None:
        others, distances = self.get_neighbors_in_radius(self.model.given["sight"])
        self.seen = len(others)
        if others:
            ways = self.space.calculate_difference_vector(self.position, others)
            attraction = np.where(np.asarray(distances) < 1, 0.03 - 0.015, 0.03)
            headings = np.sum([other.heading for other in others], axis=0)
            self.heading = self.heading + (attraction @ ways + 0.05 * headings) / self.seen
        self.heading = self.heading / np.hypot(*self.heading)
        self.position = self.position + self.heading


class Flocking(SpatialModel):
    def __init__(self, given: Mapping[str, float], seed: int) -> None:
        super().__init__(given, seed)
        count, sides = int(given["birds"]), [[0, given["extent"]]] * 2
        self.sky = ContinuousSpace(sides, torus=True, random=self.random, n_agents=count)
        self.birds = [Bird(self) for _ in range(count)]

    def step(self) -> None:
        self.act(self.agents)

    def measures(self) -> dict[str, float]:
        return {"neighbours": statistics.fmean(bird.seen for bird in self.birds)}


MODELS = {"schelling": Schelling, "wolf_sheep": WolfSheep, "flocking": Flocking}


def main(name: str, runs: str, *settings: str) -> None:
    given = {key: float(value) for key, value in (word.split("=") for word in settings)}
    turns, ends = 0, []
    for seed in range(int(runs)):
        model = MODELS[name](given, seed)
        for _ in range(int(given["rounds"])):
            model.step()
        turns += model.turns
        ends.append(model.measures())
    means = {key: {"mean": statistics.fmean(end[key] for end in ends)} for key in ends[0]}
    print(json.dumps({"runs": len(ends), "turns": turns, **means}))


if __name__ == "__main__":
    main(*sys.argv[1:])
