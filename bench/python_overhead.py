"""Usage: python bench/python_overhead.py PROGRAM [SCENE]

Compares stepping from Python with `pliant run`, in turns. Both take the same frames, to the same bits, so
each frame's least time over the rounds leaves out most of what else the machine was doing.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np

import pliant

ROUNDS = 5
FRAMES = 100


def program_ms(program: str, scene: str) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        options = [f"--frames={FRAMES}", "--device=cpu", "--threads=1", f"--report={report}"]
        subprocess.run([program, "run", scene, *options], check=True, capture_output=True)
        return [frame["ms"] for frame in json.loads(report.read_text())["frames"]]


def python_ms(scene: str) -> list[tuple[float, float]]:
    """Of each whole call, and of the part outside the engine's step."""
    simulation = pliant.Simulation(pliant.load(scene), device="cpu", threads=1)
    times = []
    for _ in range(FRAMES):
        start = perf_counter()
        inside = simulation.step()["ms"]
        whole = 1e3 * (perf_counter() - start)
        times.append((whole, whole - inside))
    return times


def main(program: str, scene: str = "drag") -> None:
    rounds = [(program_ms(program, scene), python_ms(scene)) for _ in range(ROUNDS)]
    theirs = np.min([times for times, _ in rounds], axis=0).mean()
    ours, outside = np.min([times for _, times in rounds], axis=0).mean(axis=0)
    print(f"pliant run: {theirs:.2f} ms a frame")
    print(
        f"Python:     {ours:.2f} ms a frame ({ours / theirs - 1:+.1%}), {outside:.3f} ms of it in the binding"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
