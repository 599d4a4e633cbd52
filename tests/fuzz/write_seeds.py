"""Usage: write_seeds.py DIRECTORY. Writes small files of each format, a folder for each extension."""

import sys
from pathlib import Path

import meshio
import numpy as np

POINTS = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]], dtype=float)
TETS = meshio.Mesh(POINTS, {"tetra": [[0, 1, 2, 3], [1, 2, 3, 4]]})
SURFACE = meshio.Mesh(
    POINTS, {"triangle": np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]], dtype=np.int32)}
)
TEXTS = {
    "obj": "v 0 0 0\nv 1 0 0\nv 1 1 0\nv .4 .3 0\nv 0 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/2 3/1 \\\n4/2 -1/-1\n",
    "off": "STCNOFF\n3 1 0\n"
    + "".join(f"{p} 0 0 1 1 1 1 1 0 1\n" for p in ("0 0 0", "1 0 0", "0 1 0"))
    + "3 0 1 2\n",
    "node": "4 3 1 1\n1 0 0 0 7 1\n2 1 0 0 7 1\n3 0 1 0 7 1\n4 0 0 1 7 1\n",
    "ele": "1 4 1\n1 1 2 3 4 9\n",
    "replay": """replay_version = 1
name = "a"
frames = 9
scene = "body = [{ box = {} }]"
camera = [{ frame = 0, eye = [0, 0, 1], target = [0, 0, 0] }]
cue = [{ frame = 0, do = "grab", body = 0, point = [0, 0, 0], radius = 1, firm = true },
{ frame = 1, do = "move", point = [0, 0, 0], turn = [0, 0, 0] }, { frame = 1, do = "release" },
{ frame = 2, do = "pin", body = 0, point = [0, 0, 0], radius = 1 }, { frame = 3, do = "unpin", pin = 1 },
{ frame = 4, do = "throw", point = [0, 0, 0], velocity = [0, 0, 0], radius = 1 },
{ frame = 5, do = "use-modes" },
{ frame = 6, do = "set", text = "iterations = 3" },
{ frame = 7, do = "edit", text = "body = [{ sphere = {} }]" }]
""",
}


def place(name, extension):
    folder = Path(sys.argv[1], extension)
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{name}.{extension}"


for extension, text in TEXTS.items():
    place("seed", extension).write_text(text)
for binary in (False, True):
    for extension in ("ply", "stl"):
        SURFACE.write(place(f"seed-{binary}", extension), binary=binary)
    for version in ("gmsh22", "gmsh"):
        TETS.write(place(f"{version}-{binary}", "msh"), version, binary=binary)
