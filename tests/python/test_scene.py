import gc
import pickle
import tomllib

import numpy as np
import pytest

import pliant

CORNERS = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]) / 3 + np.pi / 1e3
FACES = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]


def test_a_preset_takes_overrides_of_python_and_numpy_values():
    assert "drag" in pliant.presets()
    changes = {"frames": np.int64(7), "gravity": np.array([0, -1.6, 0]), "coarse": False}
    scene = pliant.load("drag", changes).changed({"body.creature.material.model": "arap"})
    keys = tomllib.loads(scene.toml())
    assert (scene.frames, keys["gravity"], keys["coarse"]) == (7, [0, -1.6, 0], False)
    assert keys["body"][0]["material"]["model"] == "arap"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"gravty": [0, 0, 0]}, "gravty.*gravity"),
        ({"time_step": -1}, "time_step"),
        ({"time_step": float("nan")}, "time_step"),
        ({"frames": None}, "frames is a NoneType"),
        ({"body": {"box": {}}}, "list of dicts"),
        ({"body": [{"mesh": "absent.obj"}]}, "absent.obj"),
    ],
)
def test_bad_keys_are_refused_by_name(keys, words):
    with pytest.raises(ValueError, match=words) as caught:
        pliant.Scene(**{"body": [{"box": {}}], **keys})
    assert caught.type is pliant.InputError


def test_ready_tets_arrive_exactly():
    mesh = pliant.Mesh(CORNERS, tets=[[0, 1, 2, 3]])
    body = pliant.Scene(body=[{"mesh": mesh}]).bodies["body1"]
    np.testing.assert_array_equal(body.rest, CORNERS)
    assert body.mass == pytest.approx(1000 / 27 / 6)


def test_a_surface_is_filled_and_keeps_its_vertices_and_faces():
    body = pliant.Scene(body=[{"mesh": pliant.Mesh(CORNERS, FACES), "tets": 300}]).bodies["body1"]
    assert len(body.tets) > 100
    np.testing.assert_allclose(body.surface(body.rest), CORNERS, atol=1e-12)
    np.testing.assert_array_equal(body.face_vertices.reshape(-1, 3), FACES)


def test_cloth_from_a_quad_falls():
    square = pliant.Mesh([[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]], [[0, 1, 2, 3]])
    scene = pliant.Scene(solver="pd-cloth", body=[{"name": "rag", "kind": "cloth", "mesh": square}])
    simulation = pliant.Simulation(scene)
    simulation.step()
    assert scene.bodies["rag"].face_sizes.tolist() == [4]
    assert (simulation.surface("rag")[:, 1] < 0).all()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"vertices": CORNERS}, "either faces or tets"),
        ({"vertices": CORNERS.T, "faces": FACES}, r"shape \(n, 3\)"),
        ({"vertices": CORNERS * np.nan, "faces": FACES}, "finite"),
        ({"vertices": CORNERS, "faces": [[0, 1, -2]]}, "vertices -2 to 1"),
        ({"vertices": CORNERS, "tets": [[0, 1, 2, 4]]}, "there are 4"),
        ({"vertices": CORNERS, "faces": [[0, 1, 2.5]]}, "whole numbers"),
    ],
)
def test_bad_arrays_are_refused(arguments, words):
    with pytest.raises(pliant.InputError, match=words):
        pliant.Mesh(**arguments)


def test_a_pickled_scene_brings_its_meshes_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    scene = pliant.Scene(body=[{"mesh": pliant.Mesh(CORNERS, tets=[[0, 1, 2, 3]])}])
    scene = scene.changed({"body.body1.scale": 2})
    packed = pickle.dumps(scene)
    assert any(tmp_path.iterdir())
    del scene
    gc.collect()
    assert not any(tmp_path.iterdir())
    np.testing.assert_array_equal(pickle.loads(packed).bodies["body1"].rest, 2 * CORNERS)


def test_a_replay_is_not_taken_for_a_mesh(tmp_path):
    (tmp_path / "a.replay").touch()
    with pytest.raises(pliant.InputError, match="this is a replay"):
        pliant.load(tmp_path / "a.replay")


def test_a_loaded_scene_outlasts_a_change_of_directory(tmp_path, monkeypatch, boxes):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.toml").write_text(boxes.toml())
    scene = pliant.load("two.toml")
    monkeypatch.chdir("/")
    assert scene.changed({"frames": 1}).digest == boxes.digest


def test_a_body_from_a_file_keeps_its_motion_through_a_change():
    simulation = pliant.Simulation(pliant.Scene(body=[{"mesh": pliant.Mesh(CORNERS, tets=[[0, 1, 2, 3]])}]))
    simulation.run(5)
    before = simulation.positions()
    simulation.change({"body.body1.material.young": 2e5})
    np.testing.assert_array_equal(simulation.positions(), before)
