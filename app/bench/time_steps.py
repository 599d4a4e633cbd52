"""Takes PRESET FRAMES, and writes the milliseconds of each call of step(), and of the step inside it."""

import sys
from pathlib import Path
from time import perf_counter

import pliant

simulation = pliant.Simulation(pliant.load(sys.argv[1]), device="cpu", threads=1)
lines = []
for _ in range(int(sys.argv[2])):
    start = perf_counter()
    inside = simulation.step()["ms"]
    lines.append(f"{1e3 * (perf_counter() - start)} {inside}\n")
Path("times.txt").write_text("".join(lines))
