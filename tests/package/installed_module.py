"""Usage: python installed_module.py ENGINE_DIRECTORY

The main job, from an installed module: fill a surface, simulate it, write it out, and run a batch.
"""

import sys
from pathlib import Path

import pliant
from pliant import batch

if __name__ == "__main__":
    package = Path(pliant.__file__).parent
    assert package.is_relative_to(sys.prefix), f"{package} is not the installed one"
    assert (package / "py.typed").exists() and (package / "_core.pyi").exists()
    loaded = Path("/proc/self/maps").read_text()
    for library in [f"{sys.argv[1]}/libpliant_engine.so", "lib/libtbb.so"]:
        assert f"{package}/{library}" in loaded, f"{library} is not loaded from {package}"

    corners = [[0, 1, 0], [1, 1, 0], [0, 2, 0], [0, 1, 1]]
    mesh = pliant.Mesh(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
    scene = pliant.Scene(frames=2, ground={}, body=[{"name": "tet", "mesh": mesh, "tets": 500}])
    simulation = pliant.Simulation(scene, device="cpu")
    with simulation.writing("frames"):
        simulation.run()
    assert simulation.surface("tet")[0, 1] < 1 and Path("frames/tet_0002.obj").exists()
    assert batch.run(scene, [batch.Item()], "batch", progress=False).files
    print(f"pliant {pliant.__version__} runs from {package} on {simulation.setup['device_name']}")
