"""Blender's cloth, in a child process that runs blender_script.py."""

import json
import math
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from peer.clip import Clip, Mesh, Player, Run

# Blender multiplies gravity by 0.001, so its unit of time is the root of that many square seconds.
TIME_UNIT = math.sqrt(0.001)


def describe(mesh: Mesh) -> dict[str, Any]:
    return {"points": mesh.points.tolist(), "faces": mesh.cells.tolist()}


def fabric(clip: Clip) -> dict[str, float]:
    """The springs that give a sheet the scene's Young's modulus, rigidity and mass."""
    area = len(clip.mesh.cells) * clip.cell**2 / 2
    # Springs of stiffness k on the sides and diagonals give 4k/3, and Blender divides by their mean length.
    spring = 0.75 * clip.material["stretch"] * TIME_UNIT**2 * float(clip.mesh.edge_lengths().mean())
    return {
        "mass": clip.material["density"] * area / len(clip.mesh.points),
        "tension_stiffness": spring,
        "compression_stiffness": spring,
        # A hinge pushes its triangles' far corners with 1/30 of this, times its length and angle.
        "bending_stiffness": 30 * clip.material["bend"] * TIME_UNIT**2 / clip.cell**2,
        **dict.fromkeys(["tension_damping", "compression_damping", "bending_damping", "air_damping"], 0),
    }


@dataclass(frozen=True)
class Blender(Player):
    """Its substeps are the quality of the cloth, and its iterations that of the collisions."""

    name = "Blender"
    thickness: float = 1  # As a multiple of the scene's. Thicker cloth needs fewer steps not to cross.

    def job(self, clip: Clip) -> dict[str, Any]:
        times = clip.time_step * np.arange(clip.frames + 1)
        return {
            "cloth": describe(clip.mesh),
            "ball": clip.ball and describe(clip.ball),
            "held": [vertex for handle in clip.handles for vertex in handle.vertices.tolist()],
            "poses": [[p for handle in clip.handles for p in handle.at(time).tolist()] for time in times],
            "gravity": clip.gravity,
            "thickness": clip.thickness * self.thickness,
            "friction": clip.friction,
            "collision_quality": self.iterations,
            "settings": {**fabric(clip), "quality": self.substeps, "time_scale": clip.time_step / TIME_UNIT},
        }

    def play(self, clip: Clip) -> Run:
        script = Path(__file__).with_name("blender_script.py")
        options = ["--background", "--factory-startup", "--threads", "1", "--python-exit-code", "1"]
        command = ["blender", *options, "--python", str(script)]
        # Blender looks for its Python on the PATH, where another may come before the system's.
        environment = {**os.environ, "OMP_NUM_THREADS": "1", "PYTHONHOME": "/usr"}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "job.json").write_text(json.dumps(self.job(clip)))
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
            if done.returncode != 0:
                raise RuntimeError(f"Blender failed; the script is for its version 3.4:\n{done.stderr}")
            motion, wall, cpu = json.loads(Path(folder, "run.json").read_text())
        return Run(np.array(motion), wall, cpu)
