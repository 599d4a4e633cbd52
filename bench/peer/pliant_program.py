"""Pliant, through its command line."""

import json
import resource
import subprocess
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

import meshio
import numpy as np

from peer.clip import Clip, Mesh, Player, Run


def read_mesh(file: Path) -> Mesh:
    mesh = meshio.read(file)
    return Mesh(mesh.points.astype(np.float64), mesh.cells[0].data.astype(np.int64))


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def call(program: Path, *arguments: str | Path) -> float:
    """Returns the share of the call's time for which it had a core."""
    wall, cpu = perf_counter(), children_cpu()
    command = [program, *arguments, "--device=cpu", "--threads=1"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"{program} {arguments[0]} failed:\n{done.stderr}")
    return min((children_cpu() - cpu) / (perf_counter() - wall), 1)


def load(program: Path, name: str) -> Clip:
    """One of the scenes beside this file, with the meshes that Pliant makes for it."""
    file = Path(__file__).with_name("scenes") / f"{name}.toml"
    scene = tomllib.loads(file.read_text())
    with tempfile.TemporaryDirectory() as folder:
        call(program, "run", file, "--frames=0", "--format=vtu", f"--out={folder}")
        meshes = [read_mesh(Path(folder, f"{body['name']}_0000.vtu")) for body in scene["body"]]
    return Clip.parse(file, scene, meshes)


def bench(program: Path, name: str) -> dict[str, float]:
    """The figures of one of Pliant's own benchmarks."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "figures.json")
        call(program, "bench", name, f"--json={file}")
        figures: dict[str, Any] = json.loads(file.read_text())["benchmarks"][name]
    return {key: figure["value"] for key, figure in figures.items()}


@dataclass(frozen=True)
class Pliant(Player):
    name = "Pliant"
    program: Path = field(repr=False)

    def play(self, clip: Clip) -> Run:
        """The report has only wall time, so CPU time is that times the share in which it had a core."""
        keys = [f"--set=substeps={self.substeps}", f"--set=iterations={self.iterations}"]
        with tempfile.TemporaryDirectory() as folder:
            report = Path(folder, "report.json")
            outputs = ["--format=vtu", f"--out={folder}", f"--report={report}"]
            busy = call(self.program, "run", clip.file, *keys, *outputs)
            wall = sum(frame["ms"] for frame in json.loads(report.read_text())["frames"]) / 1000
            files = [Path(folder, f"{clip.name}_{frame + 1:04}.vtu") for frame in range(clip.frames)]
            return Run(np.array([read_mesh(file).points for file in files]), wall, wall * busy)
