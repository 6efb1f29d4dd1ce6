"""Ultra Dome on Mesa: an agent a gladiator, a model step a round."""

import argparse
import json

import mesa

# A strike type has one weapon and one skin, so it names those too.
KINDS = IRON, MAGIC, CHEMICAL, FIRE = range(4)
MAX_DAMAGE = (20, 14, 18, 26)
FULL_HEALTH = 100
SKIN_PASSES = 80
BASIC_SHIELD_PASSES = 90


class Gladiator(mesa.Agent):
    """Draws with `int(random() * n)`, which is much faster than `randrange(n)`."""

    model: "Dome"

    def __init__(self, model: "Dome") -> None:
        super().__init__(model)
        self.draw = model.random.random
        self.health = FULL_HEALTH
        self.weapon = IRON
        self.skins = [0] * len(KINDS)
        self.attacking = False

    def step(self) -> None:
        """Take the next seat, roll luck, and take the item if it calls for one."""
        dome = self.model
        dome.seats.append(self)
        luck = int(self.draw() * 100)
        self.attacking = luck > 30 or luck == 20
        if self.attacking:
            return
        if luck < 10:
            amount = min(FULL_HEALTH - self.health, dome.medicine)
            dome.medicine -= amount
            self.health += amount
        elif luck < 20:
            if dome.weapons:
                dome.weapons -= 1
                self.weapon = int(self.draw() * len(KINDS))
        elif dome.skins:
            dome.skins -= 1
            self.skins[int(self.draw() * len(KINDS))] += 1

    def strike(self, target: "Gladiator") -> None:
        weapon, draw = self.weapon, self.draw
        cap = min(self.health, MAX_DAMAGE[weapon])
        if weapon == MAGIC:
            strength = min(self.health * int(draw() * 100) // 100, cap - 1)
        elif weapon == CHEMICAL:
            strength = int(max(draw(), draw()) * cap)
        else:
            strength = int(draw() * cap)
        for _ in range(target.skins[weapon]):
            strength = (strength * SKIN_PASSES + 50) // 100
        target.health -= (strength * BASIC_SHIELD_PASSES + 50) // 100
        if target.health <= 0:
            target.health = 0
            target.remove()


class Dome(mesa.Model):
    def __init__(self, gladiators: int, seed: int) -> None:
        super().__init__(seed=seed)
        self.weapons = 3 * gladiators
        self.skins = 3 * gladiators
        self.medicine = 50 * gladiators
        self.seats: list[Gladiator] = []
        self.turns = 0
        Gladiator.create_agents(self, gladiators)
        self.running = gladiators > 1

    def step(self) -> None:
        self.seats.clear()
        self.agents.shuffle_do(Gladiator.step)
        self.turns += len(self.seats)
        seats = iter(self.seats)
        for lower, upper in zip(seats, seats, strict=False):
            if lower.attacking:
                lower.strike(upper)
            if upper.attacking and upper.health:
                upper.strike(lower)
        self.running = len(self.agents) > 1


def play(gladiators: int, seed: int) -> int:
    dome = Dome(gladiators, seed)
    dome.run_model()
    return dome.turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gladiators", type=int)
    parser.add_argument("tournaments", type=int, nargs="?", default=1)
    arguments = parser.parse_args()
    lengths = [play(arguments.gladiators, seed) for seed in range(arguments.tournaments)]
    print(json.dumps({"turns": sum(lengths), "turns_squared": sum(n * n for n in lengths)}))


if __name__ == "__main__":
    main()
