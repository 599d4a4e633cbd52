"""What `pliant run` writes, as other people's programs read it."""

import itertools
import json
import os
import shutil
import signal
import struct
import subprocess
import time
import xml.etree.ElementTree as ET
import zlib

import meshio
import numpy as np
import pytest
from pxr import Usd, UsdGeom

PROGRAM = os.environ["PLIANT_PROGRAM"]
NAME = '1 <a&b> "é"'
FORMATS = ["--format", "obj", "--format", "vtu", "--format", "pc2", "--format", "usd"]

SCENE = f"""
time_step = 0.02
frames = 8
[ground]
[[body]]
name = '{NAME}'
box = {{ size = [0.2, 1, 0.2], cells = [2, 10, 2] }}
position = [0, 1, 0]
material = {{ young = 1e6, poisson = 0 }}
damping = 0.02
[[body.handle]]
region = {{ min = [-1, 1.49, -1], max = [1, 2, 1] }}
keys = [{{ time = 1, move = [0, 0, 0] }}, {{ time = 3, move = [0.5, 0, 0] }}]
[[body]]
name = "sheet"
sheet = {{ cells = [4, 4] }}
position = [2, 0.2, 0]
"""


def run(folder, *arguments, status=0):
    result = subprocess.run(
        [PROGRAM, "run", *map(str, arguments)], cwd=folder, capture_output=True, text=True, check=False
    )
    assert result.returncode == status, result.stderr
    return result.stderr


def obj_points(path):
    return np.array(
        [line.split()[1:] for line in path.read_text().splitlines() if line.startswith("v ")], dtype=float
    )


def contents(folder):
    """Without what a checkpoint keeps to go on from."""
    results = (path for path in folder.iterdir() if not {".partial", ".run"} & set(path.suffixes))
    return {path.name: path.read_bytes() for path in results}


@pytest.fixture(name="folder")
def folder_with_scene(tmp_path):
    (tmp_path / "a.toml").write_text(SCENE)
    return tmp_path


def test_meshio_finds_a_hanging_bars_stress_and_a_falling_sheets_speed(folder):
    run(folder, "a.toml", "--out", ".", "--format", "vtu", "--frames", 40)
    entries = ET.parse(folder / "scene.pvd").findall("Collection/DataSet")
    assert [float(entry.get("timestep")) for entry in entries[::2]] == pytest.approx(0.02 * np.arange(41))
    assert entries[-2].get("name") == NAME

    bar = meshio.read(folder / entries[-2].get("file"))
    rest = bar.points - bar.point_data["displacement"]
    assert rest == pytest.approx(meshio.read(folder / entries[0].get("file")).points, abs=1e-6)
    assert len(bar.cells_dict["tetra"]) >= 5 * 40
    halfway = np.abs(rest[:, 1] - 1) < 1e-3
    assert bar.point_data["stress"][halfway].mean() == pytest.approx(1000 * 9.81 * 0.5, rel=0.05)
    sheet = meshio.read(folder / "sheet_0005.vtu")
    assert len(sheet.cells_dict["triangle"]) == 32
    assert sheet.point_data["velocity"][:, 1] == pytest.approx(-9.81 * 0.1, rel=0.01)


def test_usd_has_each_frames_points_and_the_uvs(folder):
    run(folder, "a.toml", "--out", ".", *FORMATS)
    stage = Usd.Stage.Open(str(folder / "scene.usda"))
    assert (stage.GetTimeCodesPerSecond(), stage.GetEndTimeCode()) == (50, 8)
    assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == ("Y", 1)
    bar, sheet = (UsdGeom.Mesh(prim) for prim in stage.GetDefaultPrim().GetChildren())
    for frame in (0, 3, 8):
        for mesh, name in ((bar, NAME), (sheet, "sheet")):
            points = np.array(mesh.GetPointsAttr().Get(frame))
            assert np.array_equal(points, obj_points(folder / f"{name}_{frame:04}.obj").astype(np.float32))
    corners = np.array(sheet.GetFaceVertexIndicesAttr().Get())
    uvs = np.array(UsdGeom.PrimvarsAPI(sheet).GetPrimvar("st").ComputeFlattened())
    assert uvs[:, 0] == pytest.approx(np.array(sheet.GetPointsAttr().Get(0))[corners, 0] - 1.5)
    assert not list(folder.glob("*.partial*"))


def test_a_ball_that_a_replay_throws_appears_at_its_frame(folder):
    cue = '{ frame = 3, do = "throw", point = [5, 3, 0], velocity = [1, 0, 0], radius = 0.1 }'
    (folder / "a.replay").write_text(
        f"replay_version = 1\nname = 'a'\nframes = 6\nscene = {json.dumps(SCENE)}\ncue = [{cue}]"
    )
    run(folder, "a.replay", "--out", ".", *FORMATS, "--report", "r.json")
    stage = Usd.Stage.Open(str(folder / "scene.usda"))
    ball = UsdGeom.Mesh(stage.GetPrimAtPath("/Scene/thrown_1"))
    assert [ball.ComputeVisibility(frame) for frame in (3, 4)] == ["invisible", "inherited"]
    assert "thrown-1" in json.loads((folder / "r.json").read_text())["frames"][-1]["contact_forces"]
    assert "for scenes" in run(folder, "a.replay", "--checkpoint", "c", status=2)


@pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")
def test_blenders_mesh_cache_modifier_plays_the_point_cache(folder):
    run(folder, "a.toml", "--out", ".", "--format", "obj", "--format", "pc2")
    script = """
import bpy
bpy.ops.wm.obj_import(filepath="sheet_0000.obj")
sheet = bpy.context.selected_objects[0]
cache = sheet.modifiers.new("cache", "MESH_CACHE")
cache.cache_format, cache.filepath = "PC2", bpy.path.abspath("sheet.pc2")
bpy.context.scene.frame_set(7)
moved = sheet.evaluated_get(bpy.context.evaluated_depsgraph_get())
open("seen.obj", "w").writelines("v %r %r %r\\n" % tuple(vertex.co) for vertex in moved.data.vertices)
"""
    environment = {"PATH": os.defpath, "HOME": str(folder)}  # Blender must not find this Python.
    subprocess.run(
        [shutil.which("blender"), "-b", "--python-exit-code", "1", "--python-expr", script],
        cwd=folder,
        env=environment,
        check=True,
    )
    assert obj_points(folder / "seen.obj") == pytest.approx(obj_points(folder / "sheet_0007.obj"), abs=1e-6)


@pytest.mark.parametrize("ending", ["kill -9", "no room"])
def test_a_run_that_cannot_finish_leaves_its_frames_in_a_point_cache(folder, ending):
    command = f"exec '{PROGRAM}' run a.toml --frames 100000 --out cut --format usd"
    limit = "trap '' XFSZ; ulimit -f 100; " if ending == "no room" else ""
    with subprocess.Popen(limit + command, shell=True, cwd=folder) as process:
        while process.poll() is None:
            if not limit and any(path.stat().st_size > 50_000 for path in folder.glob("cut/*.pc2")):
                process.kill()
            time.sleep(0.002)
    assert not (folder / "cut/scene.usda").exists()

    (cache,) = folder.glob("cut/1*.partial.pc2")
    signature, points, frames = struct.unpack_from("<12s4xi8xi", cache.read_bytes())
    assert signature == b"POINTCACHE2\0"
    assert frames > 20
    seen = np.fromfile(cache, "<f4", frames * points * 3, offset=32).reshape(frames, points, 3)
    run(folder, "a.toml", "--frames", frames - 1, "--out", "whole")
    assert np.array_equal(seen[-1], obj_points(folder / f"whole/{NAME}_{frames - 1:04}.obj").astype("f4"))
    assert np.array_equal(seen[0], obj_points(cache.with_suffix(".obj")).astype("f4"))


def test_a_series_lists_no_frame_that_could_not_be_written(folder):
    (folder / "sheet_0005.vtu").mkdir()
    run(folder, "a.toml", "--out", ".", "--format", "vtu", status=1)
    listed = [entry.get("file") for entry in ET.parse(folder / "scene.pvd").findall("Collection/DataSet")]
    assert listed[-2:] == ["sheet_0004.vtu", f"{NAME}_0005.vtu"]


def test_a_closed_terminal_completes_the_checkpoint(folder):
    command = [PROGRAM, "run", "a.toml", "--frames", "100000", "--out", "frames", "--checkpoint", "c"]
    terminal, its_end = os.openpty()
    with subprocess.Popen(["env", "--default-signal", *command], cwd=folder, stderr=its_end) as process:
        while process.poll() is None and not (folder / "frames/sheet_0003.obj").exists():
            time.sleep(0.002)
        os.close(terminal)
        time.sleep(0.3)  # The progress bar is drawn again.
        for _ in range(2):  # From the shell, and from the kernel.
            process.send_signal(signal.SIGHUP)
    os.close(its_end)
    assert int((folder / "c").read_bytes().split()[2]) == len(list(folder.glob("frames/sheet_*.obj"))) - 1


def test_a_checkpoint_is_not_for_cloth_with_other_uvs(folder):
    square = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n{}f 1/1 2/2 3/3 4/4\n"
    arguments = ["cloth.obj", "--frames", 1, "--checkpoint", "c"]
    (folder / "cloth.obj").write_text(square.format("vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"))
    run(folder, *arguments)
    (folder / "cloth.obj").write_text(square.format("vt 1 0\nvt 2 1\nvt 1 2\nvt 0 1\n"))
    assert "another scene" in run(folder, *arguments, status=2)


@pytest.mark.parametrize("scene", ["a.toml", "hanging-blocks", "letters-8"])
def test_a_run_that_is_killed_goes_on_to_the_same_files(folder, scene):
    common = [
        scene,
        "--frames",
        "80",
        "--threads",
        "1",
        "--set",
        "detail=0.2" if scene != "a.toml" else "detail=2",
        *FORMATS,
    ]
    run(folder, *common, "--out", "straight", "--report", "straight.json")
    resumable = [*common, "--out", "resumed", "--report", "resumed.json", "--checkpoint", "run.checkpoint"]
    run(folder, *resumable[:2], "30", *resumable[3:])
    process = subprocess.Popen([PROGRAM, "run", *resumable, "--checkpoint-every", "0"], cwd=folder)
    while process.poll() is None and not list((folder / "resumed").glob("*_0060.obj")):
        time.sleep(0.002)
    process.send_signal(signal.SIGKILL)
    process.wait()

    assert "going on from frame" in run(folder, *resumable)
    assert contents(folder / "resumed") == contents(folder / "straight")
    straight, resumed = (
        json.loads((folder / f"{name}.json").read_text())["frames"] for name in ("straight", "resumed")
    )
    assert [frame["elastic_energy"] for frame in resumed] == [frame["elastic_energy"] for frame in straight]


def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(folder):
    run(folder, "a.toml", "--checkpoint", "c")
    whole = (folder / "c").read_bytes()
    assert "another scene" in run(folder, "a.toml", "--checkpoint", "c", "--set", "iterations=7", status=2)
    assert "lacks the frames" in run(
        folder, "a.toml", "--checkpoint", "c", "--out", "o", "--format", "pc2", status=2
    )
    (folder / "notes").write_text("Mine.")
    assert "not a checkpoint" in run(folder, "a.toml", "--checkpoint", "notes", status=2)
    assert (folder / "c").read_bytes() == whole
    for spoilt, cause in (
        (whole[:-9], "damaged"),
        (whole.replace(b"checkpoint 1 8", b"checkpoint 1 7"), "damaged"),
        (whole.replace(b"point 1", b"point 2"), "upgrade"),
    ):
        (folder / "c").write_bytes(spoilt)
        assert cause in run(folder, "a.toml", "--checkpoint", "c", status=2)


def test_another_build_goes_on_from_the_positions_and_velocities(folder):
    """The checkpoint is written here as docs/export.md gives version 1."""
    run(folder, "a.toml", "--frames", 90, "--out", "straight")
    run(folder, "a.toml", "--frames", 75, "--checkpoint", "c")
    header, rest = (folder / "c").read_bytes().split(b"\n", 1)
    ends = np.cumsum([0, *map(int, header.split()[4:])])
    parts = [rest[begin:end] for begin, end in itertools.pairwise(ends)]
    parts[3:5] = [b"an earlier build", b"its own bits"]
    checksum = zlib.crc32((75).to_bytes(8, "little") + b"".join(parts))
    sizes = " ".join(str(len(part)) for part in parts)
    (folder / "c").write_bytes(f"pliant-checkpoint 1 75 {checksum} {sizes}\n".encode() + b"".join(parts))

    assert "bits will differ" in run(
        folder, "a.toml", "--frames", 90, "--checkpoint", "c", "--out", "resumed"
    )
    for name in (NAME, "sheet"):
        assert obj_points(folder / f"resumed/{name}_0090.obj") == pytest.approx(
            obj_points(folder / f"straight/{name}_0090.obj"), abs=2e-3
        )


def test_no_output_replaces_an_input_or_goes_on_with_another_scenes_frames(folder):
    assert "input of this run" in run(folder, "a.toml", "--report", "./a.toml", status=2)
    assert "another of its outputs" in run(folder, "a.toml", "--report", "c", "--checkpoint", "c", status=2)
    run(folder, "a.toml", "--out", "o", *FORMATS, "--checkpoint", "first")
    (folder / "b.toml").write_text("[[body]]\nname = 'sheet'\nkind = 'cloth'\nmesh = 'o/sheet_0002.obj'")
    assert "would replace the mesh" in run(folder, "b.toml", "--out", "o", status=2)

    first = (folder / "o/sheet.pc2").read_bytes()
    run(folder, "a.toml", "--out", "o", *FORMATS, "--checkpoint", "second", "--set", "gravity=[0, 1, 0]")
    run(folder, "a.toml", "--out", "o", *FORMATS, "--checkpoint", "first")
    assert (folder / "o/sheet.pc2").read_bytes() == first
