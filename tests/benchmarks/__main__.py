"""`make bench`: every figure in docs/performance.md. Name some sections to run only those."""

import subprocess
import sys

from tests.benchmarks import engine, imports, load, pages, pocket
from tests.benchmarks.measuring import PEERS


def solver():
    subprocess.run([PEERS / "solvers/bin/python", "-m", "tests.benchmarks.solver"], check=True)


SECTIONS = {
    "solver": solver,
    "rounds": engine.rounds,
    "thirteen": engine.thirteen,
    "chances": engine.chances,
    "board": pages.board,
    "tap": pages.tap,
    "scale": pages.scale,
    "start": pages.start,
    "waiting": load.waiting,
    "tables": load.tables,
    "imports": imports.imports,
    "pocket": pocket.pocket,
}

for name in sys.argv[1:] or SECTIONS:
    print(f"\n{name}", flush=True)
    SECTIONS[name]()
