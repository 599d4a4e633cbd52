"""Follows each tutorial: saves the blocks whose first line names a file, and runs the shell blocks."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from conftest import data_mesh

TUTORIALS = Path(__file__).parents[2] / "docs" / "tutorials"


def follow(page, folder):
    path = [Path(os.environ["PLIANT_PROGRAM"]).parent, Path(sys.executable).parent, os.environ["PATH"]]
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if language == "sh":
            environment = {**os.environ, "PATH": os.pathsep.join(map(str, path))}
            subprocess.run(["bash", "-ec", text], cwd=folder, env=environment, check=True)
        else:
            (folder / re.match(r"# (\S+)\n", text)[1]).write_text(text)


@pytest.mark.parametrize(
    ("name", "meshes", "results"),
    [
        ("convergence", [], ["convergence.png"]),
        ("garment", ["human_man.obj", "tshirt1000-tri.obj"], ["dress.blend", "denim/shirt.pc2"]),
        ("tissue", [], ["grip.csv", "frames/scene.pvd", "stress.png"]),
        ("training-data", ["Fox.glb"], ["fox.npz"]),
    ],
)
def test_the_tutorial_works(name, meshes, results, tmp_path):
    page = (TUTORIALS / f"{name}.md").read_text()
    if "blender " in page and not shutil.which("blender"):
        pytest.skip("Blender is not installed")
    for mesh in meshes:
        (tmp_path / mesh).symlink_to(data_mesh(mesh))
    follow(page, tmp_path)
    assert all((tmp_path / result).stat().st_size > 0 for result in results)


def test_the_grip_is_measured_though_early_frames_spend_their_budget(tmp_path):
    page = (TUTORIALS / "tissue.md").read_text().replace("iterations = 500", "iterations = 100")
    follow(page, tmp_path)
    converged = np.loadtxt(tmp_path / "grip.csv", delimiter=",", skiprows=1)[:, -1]
    assert not converged.all()
