import numpy as np
import pytest

import pliant
from batch_support import check_killed_dask_run, run_here
from pliant import batch


@pytest.fixture(scope="module")
def fox(fox_file):
    body = {"mesh": fox_file, "scale": 0.01, "tets": 2000}
    return pliant.Scene(solver="pbng", frames=1, iterations=1000, contact={"enabled": False}, body=[body])


def poses(scene, count):
    """From each clip in turn."""
    rig = scene.bodies["Fox"].rig
    clips = list(rig.clips.items())
    moments = [(*clips[index % len(clips)], index / count) for index in range(count)]
    return [batch.Item(poses={"Fox": rig.pose(clip, share * duration)}) for clip, duration, share in moments]


def test_a_pose_is_a_move_a_quaternion_with_w_last_and_a_scale(fox):
    body = fox.bodies["Fox"]
    pose = body.rig.bind_pose.copy()
    np.testing.assert_allclose(body.skinned(pose), body.rest, atol=1e-6)
    np.testing.assert_array_equal(pose[0], [0, 0, 0, 0, 0, 0, 1, 1, 1, 1])
    pose[0] = [100, 0, 0, 0, np.sqrt(0.5), 0, np.sqrt(0.5), 2, 2, 2]
    x, y, z = 2 * body.rest.T
    np.testing.assert_allclose(body.skinned(pose), np.transpose([z + 1, y, -x]), atol=1e-6)


def test_bad_poses_are_refused(fox, boxes):
    rig = fox.bodies["Fox"].rig
    with pytest.raises(pliant.InputError, match="Walk"):
        rig.pose("Fly", 0)
    with pytest.raises(pliant.InputError, match="joint"):
        pliant.Simulation(fox).set_pose("Fox", rig.bind_pose[1:])
    with pytest.raises(pliant.InputError):
        pliant.Simulation(boxes).set_pose("a", rig.bind_pose)


def test_a_sample_follows_its_pose_and_keeps_volume_better_than_skinning(fox, tmp_path):
    body = fox.bodies["Fox"]
    pose = body.rig.pose("Run", 0.3)
    sample = np.load(run_here(fox, [batch.Item(poses={"Fox": pose})], tmp_path).files[0])
    simulated, skinned = sample["Fox.positions"], sample["Fox.skinned"]

    def volumes(positions):
        return np.linalg.det(positions[body.tets[:, 1:]] - positions[body.tets[:, :1]])

    def squeeze(positions):
        return np.abs(volumes(positions) - volumes(body.rest)).sum()

    assert sample["valid"]
    np.testing.assert_array_equal(sample["Fox.pose"], pose)
    assert np.linalg.norm(simulated - skinned) < 0.2 * np.linalg.norm(skinned - body.rest)
    assert squeeze(simulated) < squeeze(skinned)


@pytest.mark.long
def test_200_poses_on_a_dask_cluster_that_is_killed_halfway(fox, tmp_path):
    samples = [np.load(path) for path in check_killed_dask_run(fox, poses(fox, 200), tmp_path).files.values()]
    assert len({sample["Fox.positions"].tobytes() for sample in samples}) == 200
    assert all(sample["valid"] for sample in samples)
