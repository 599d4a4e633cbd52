"""Mesh files that other programs wrote, or that people have saved in their own ways."""

import json
import os
import struct
import subprocess
from pathlib import Path

import meshio
import numpy as np
import pytest

PROGRAM = os.environ["PLIANT_PROGRAM"]
MESHES = Path(os.environ.get("PLIANT_DATA", Path(__file__).parents[3] / "shared")) / "meshes"


# A box of 1 by 2 by 0.5, in six tets and twelve triangles.
POINTS = np.array([[x, 2 * y, 0.5 * z] for z in (0, 1) for y in (0, 1) for x in (0, 1)])
TETS = np.array([[0, 1, 3, 7], [0, 3, 2, 7], [0, 2, 6, 7], [0, 6, 4, 7], [0, 4, 5, 7], [0, 5, 1, 7]])
QUADS = np.array(
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]], dtype=np.int32
)
TRIANGLES = np.vstack([QUADS[:, [0, 1, 2]], QUADS[:, [0, 2, 3]]])


def pliant(*arguments):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, text=True, errors="replace", check=False
    )


def volume(path, tets=200):
    """Of the tets that Pliant makes of a file, by meshio's reading of them."""
    out = path.parent / "made.msh"
    result = pliant("mesh", path, "--out", out, "--tets", tets)
    assert result.returncode == 0, result.stderr
    mesh = meshio.read(out, file_format="gmsh")
    corners = mesh.points[mesh.cells_dict["tetra"]]
    volumes = np.linalg.det(corners[:, 1:] - corners[:, :1]) / 6
    assert volumes.min() > 0
    return volumes.sum()


def write(path, kind, **options):
    cells = [("triangle", TRIANGLES)]
    if not kind.startswith("gmsh"):
        meshio.write(path, meshio.Mesh(POINTS, cells), file_format=kind, **options)
        return path
    tags = [np.full(12, 1), np.full(6, 2)]
    mesh = meshio.Mesh(
        POINTS,
        [*cells, ("tetra", TETS)],
        point_data={"gmsh:dim_tags": np.array([[2, 1]] * 4 + [[3, 2]] * 4)},
        cell_data={"gmsh:physical": tags, "gmsh:geometrical": tags},
    )
    meshio.write(path, mesh, file_format=kind, **options)
    return path


TEXT_FORMS = [
    ("a.stl", "stl", {"binary": False}),
    ("a.ply", "ply", {"binary": False}),
    ("a.off", "off", {}),
    ("a.msh", "gmsh22", {"binary": False}),
    ("a.msh", "gmsh", {"binary": False}),
]
BINARY_FORMS = [(name, kind, {"binary": True}) for name, kind, options in TEXT_FORMS if options]


@pytest.mark.parametrize(("name", "kind", "options"), TEXT_FORMS + BINARY_FORMS)
def test_each_format_gives_the_box_unless_it_is_cut_short(tmp_path, name, kind, options):
    path = write(tmp_path / name, kind, **options)
    assert volume(path) == pytest.approx(1)
    whole = path.read_bytes()
    for share in (0.1, 0.5, 0.8):
        path.write_bytes(whole[: int(share * len(whole))])
        result = pliant("mesh", path, "--out", tmp_path / "b.msh")
        assert result.returncode == 2
        assert name in result.stderr


@pytest.mark.parametrize(("name", "kind", "options"), TEXT_FORMS)
def test_text_as_windows_saves_it_is_the_same_but_a_decimal_comma_is_refused(tmp_path, name, kind, options):
    text = write(tmp_path / name, kind, **options).read_text()
    saved = tmp_path / f"Kühe 牛 {name.upper()}"
    saved.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", " \r\n").encode())
    assert volume(saved) == pytest.approx(1)

    half = "0.5" if "0.5" in text else "5.0"
    line = text[: text.rindex(half)].count("\n") + 1
    saved.write_text(half.replace(".", ",").join(text.rsplit(half, 1)))
    error = pliant("mesh", saved, "--out", tmp_path / "b.msh").stderr
    assert f":{line}: " in error
    assert "decimals with a point" in error


def test_big_endian_ply_keeps_its_order_quads_and_uvs(tmp_path):
    header = (
        "ply\nformat binary_big_endian 1.0\ncomment made for a test\nelement vertex 8\nproperty uchar red\n"
        "property double x\nproperty float y\nproperty float z\nproperty float s\nproperty float t\n"
        "element face 6\nproperty list uchar ushort vertex_index\nproperty short flags\nend_header\n"
    )
    body = b"".join(struct.pack(">Bdffff", 10, *point, point[0], point[2]) for point in POINTS)
    body += b"".join(struct.pack(">B4Hh", 4, *quad, -1) for quad in QUADS)
    (tmp_path / "a.ply").write_bytes(header.encode() + body)
    (tmp_path / "a.toml").write_text("[[body]]\nmesh = 'a.ply'\ntets = 200")
    assert pliant("run", tmp_path / "a.toml", "--frames", 0, "--out", tmp_path).returncode == 0
    written = meshio.read(tmp_path / "a_0000.obj")
    assert np.array_equal(written.points, POINTS)
    assert np.array_equal(written.cells_dict["quad"], QUADS)
    assert np.array_equal(written.point_data["obj:vt"], POINTS[:, [0, 2]])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.off", "OFF\n4000000000 1 0\n0 0 0\n", "count of vertices is 4000000000"),
        ("a.off", "OFF3 1 0\n0 0 0\n1 0 0\n0 1 1\n3 0 1 3\n", ":5: a vertex's number is 3"),
        ("a.ply", "ply\nformat ascii 1.0\nelement vertex 4000000000\n", ":3: the count is 4000000000"),
        ("a.stl", " " * 80 + "\xff\xff\xff\x00", "header says 16777215 facets"),
        ("a.msh", "$MeshFormat\n4.0 0 8\n$EndMeshFormat\n", "version is 4"),
        ("a.msh", "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Elements\n1\n1 5 0 1 2 3 4 5 6 7 8\n", "hexahedra"),
        ("a.vtk", "", "extension"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_bytes(text.encode("latin-1"))
    result = pliant("mesh", tmp_path / name, "--out", tmp_path / "b.msh")
    assert result.returncode == 2
    assert cause in result.stderr


@pytest.mark.parametrize("name", ["teapot.stl", "link.msh", "torus.node", "human_man.obj", "skirt2011.obj"])
def test_published_meshes_land_at_default_settings(tmp_path, name):
    if not (MESHES / name).exists():
        pytest.skip(f"{MESHES / name} is absent")
    result = pliant("run", MESHES / name, "--frames", 35, "--report", tmp_path / "r.json")
    assert result.returncode == 0, result.stderr
    frames = json.loads((tmp_path / "r.json").read_text())["frames"]
    assert max(frame["ground_force"][1] for frame in frames) > 0
    assert all(np.isfinite(frame["kinetic_energy"]) for frame in frames)


def test_spot_with_a_doubled_face_runs_with_a_note(tmp_path):
    if not (MESHES / "spot.obj").exists():
        pytest.skip(f"{MESHES / 'spot.obj'} is absent")
    text = (MESHES / "spot.obj").read_text()
    (tmp_path / "spot.obj").write_text(text + text[text.rindex("\nf ") :])
    result = pliant("run", tmp_path / "spot.obj", "--frames", 1)
    assert result.returncode == 0
    assert "note: body 'spot': left out 1 face" in result.stderr


def test_a_torus_of_slivers_keeps_still_without_gravity(tmp_path):
    if not (MESHES / "torus.node").exists():
        pytest.skip(f"{MESHES / 'torus.node'} is absent")
    pliant("run", MESHES / "torus.node", "--set", "gravity=[0, 0, 0]", "--frames", 50, "--out", tmp_path)
    first, last = (meshio.read(tmp_path / f"torus_{frame:04}.obj").points for frame in (0, 50))
    assert last == pytest.approx(first, abs=1e-5)
