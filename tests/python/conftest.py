import os
from pathlib import Path

import pytest

import pliant


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


def data_mesh(name):
    data = os.environ.get("PLIANT_DATA", Path(__file__).parents[3] / "shared")
    path = Path(data, "meshes", name)
    if not path.exists():
        pytest.skip(f"{path} is absent; set PLIANT_DATA")
    return path


@pytest.fixture(scope="session")
def fox_file():
    return data_mesh("Fox.glb")


@pytest.fixture
def bar():
    """A weightless bar of 1 m by 0.2 m by 0.2 m, held at both ends, in equilibrium."""

    def end(name, x):
        return {"name": name, "region": {"min": [x - 0.01, -1, -1], "max": [x + 0.01, 1, 1]}}

    body = {
        "name": "bar",
        "box": {"size": [1, 0.2, 0.2], "cells": [8, 2, 2]},
        "material": {"model": "corotated", "young": 1e5, "poisson": 0},
        "handle": [end("left", -0.5), end("right", 0.5)],
    }
    return pliant.Scene(solver="pbng", gravity=[0, 0, 0], frames=1, iterations=1000, body=[body])


@pytest.fixture
def boxes():
    """Two boxes above a ground."""
    body = [
        {"name": name, "box": {"cells": [2, 2, 2]}, "position": [x, 0.52, 0]}
        for name, x in [("a", 0), ("b", 2)]
    ]
    return pliant.Scene(frames=10, ground={}, body=body)
