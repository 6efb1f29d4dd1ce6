"""The command line of every contender. Asking for a job builds its program."""

from dataclasses import dataclass
from pathlib import Path

from . import install
from .console import format_threads

SEED = "1"


@dataclass(frozen=True)
class Job:
    """A command that prints a JSON object with `turns`, or a study's summary."""

    name: str
    command: tuple[str, ...]
    environment: tuple[tuple[str, str], ...] = ()
    # For a command that prints a log, which is discarded: the same tournament as JSON.
    turns_from: "Job | None" = None


def _job(name: str, *words: object, environment: tuple[tuple[str, str], ...] = ()) -> Job:
    return Job(name, tuple(str(word) for word in words), environment)


def bare(gladiators: int, tournaments: int = 1, binary: Path | None = None) -> Job:
    return _job("bare loop", binary or install.peer("bare-port"), gladiators, tournaments)


def krabmaga(gladiators: int, tournaments: int = 1) -> Job:
    return _job("krABMaga", install.peer("krabmaga-port"), gladiators, tournaments)


def ractor(gladiators: int, tournaments: int = 1, threads: int = 1) -> Job:
    return _job(
        f"ractor, {format_threads(threads)}",
        install.peer("ractor-port"),
        gladiators,
        tournaments,
        environment=(("TOKIO_WORKER_THREADS", str(threads)),),
    )


def mesa(gladiators: int, tournaments: int = 1) -> Job:
    script = install.MESA_PORT / "dome.py"
    return _job("Mesa", install.mesa_python(), script, gladiators, tournaments)


@dataclass(frozen=True)
class Ultradome:
    binary: Path

    def run(self, engine: str, gladiators: int, threads: int, *options: str) -> Job:
        return self._run(engine, threads, "-n", gladiators, "--format", "json", *options)

    def roster(self, engine: str, roster: Path, threads: int) -> Job:
        return self._run(engine, threads, "--roster", roster, "--format", "json")

    def full_log(self, engine: str, gladiators: int, threads: int) -> Job:
        log = self._run(engine, threads, "-n", gladiators, "--log", "all", "--color", "always")
        summary = self.run(engine, gladiators, threads)
        return Job(f"{log.name}, full log", log.command, turns_from=summary)

    def follow(self, name: str, gladiators: int, threads: int) -> Job:
        log = self._run("packed", threads, "-n", gladiators, "--follow", name)
        summary = self.run("packed", gladiators, threads)
        return Job(f"{log.name}, following one", log.command, turns_from=summary)

    def study(self, gladiators: int, runs: int, threads: int) -> Job:
        options = ("-n", gladiators, "--runs", runs, "--threads", threads, "--seed", SEED)
        return _job("ultradome `study`", self.binary, "study", *options, "--format", "json")

    def _run(self, engine: str, threads: int, *options: object) -> Job:
        name = f"ultradome `{engine}`, {format_threads(threads)}"
        common = ("--engine", engine, "--threads", threads, "--seed", SEED)
        return _job(name, self.binary, "run", *common, *options)
