"""Builds and installs the programs to be measured. Each step runs once, when first needed."""

import json
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

from .console import BenchError, progress

PEERS = Path(__file__).resolve().parent.parent
REPOSITORY = PEERS.parent.parent
MESA_PORT = PEERS / "ports" / "mesa"


def output_of(*words: str | Path, directory: Path = PEERS) -> str:
    command = [str(word) for word in words]
    done = subprocess.run(command, cwd=directory, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise BenchError(f"{shlex.join(command)} failed in {directory}")
    return done.stdout


def _build(name: str, directory: Path, *options: str, kind: str = "--bin") -> Path:
    progress(f"building {name}")
    build = ["cargo", "build", "--release", "--quiet", "--message-format=json-render-diagnostics"]
    messages = output_of(*build, *options, kind, name, directory=directory)
    # Cargo knows where the binary went, whatever CARGO_TARGET_DIR says.
    executables = (json.loads(line).get("executable") for line in messages.splitlines())
    return Path(next(filter(None, executables)))


@cache
def ultradome() -> Path:
    return _build("ultradome", REPOSITORY)


@cache
def example(name: str) -> Path:
    return _build(name, REPOSITORY, kind="--example")


@cache
def peer(name: str) -> Path:
    return _build(name, PEERS, "--locked", "--package", name)


@cache
def mesa_python() -> Path:
    environment = PEERS / ".venv"
    python = environment / "bin" / "python"
    wanted = MESA_PORT / "requirements.txt"
    installed = environment / "installed-requirements.txt"
    if not python.exists():
        output_of(sys.executable, "-m", "venv", "--clear", environment)
    if not installed.exists() or installed.read_text() != wanted.read_text():
        progress("installing Mesa")
        output_of(python, "-m", "pip", "install", "--quiet", "--requirement", wanted)
        installed.write_text(wanted.read_text())
    return python
