import fcntl
import os
import signal

import numpy as np
import pytest

import pliant
from batch_support import check_killed_dask_run, contents, run_here
from pliant import batch


def pulls(youngs):
    right = {"right": {"move": [0.01, 0, 0]}}
    return [batch.Item({"body.bar.material.young": young}, handles=right) for young in youngs]


class Fatal(batch.Item):
    """Kills the process that unpickles it."""

    def __reduce__(self):
        return signal.raise_signal, (signal.SIGKILL,)


def test_a_sweep_follows_hookes_law_and_marks_what_did_not_converge(bar, tmp_path, capsys):
    items = [*pulls([1e4, 1e6]), batch.Item({"iterations": 1, "gravity": [0, -10, 0]})]
    soft, stiff, hurried = map(np.load, run_here(bar, items, tmp_path).files.values())
    assert [soft["right.force"][0], stiff["right.force"][0]] == pytest.approx([4, 400], rel=0.02)
    assert soft["bar.positions"][:, 0].max() == pytest.approx(0.51)
    assert soft["valid"] and soft["residual"] <= 1e-3
    assert not hurried["valid"] and hurried["residual"] > 1e-3
    assert "3/3" in capsys.readouterr().err


def test_the_bits_depend_on_neither_order_nor_workers(bar, tmp_path):
    items = pulls(np.geomspace(1e4, 1e6, 5))
    forwards = run_here(bar, items, tmp_path / "forwards").files.values()
    backwards = batch.run(bar, items[::-1], tmp_path / "backwards", threads=2).files.values()
    assert [path.read_bytes() for path in forwards] == [path.read_bytes() for path in reversed(backwards)]


def test_it_outlives_a_bad_item_and_a_killed_worker_and_says_why(bar, tmp_path):
    items = [*pulls([-1]), Fatal(), *pulls([1e4, 1e5])]
    with batch.Workers(1) as workers:
        outcome = batch.run(bar, items, tmp_path, workers)
    assert list(outcome.files) == [2, 3] and len(contents(tmp_path)) == 2
    assert "young" in outcome.failures[0] and "died" in outcome.failures[1]
    assert "died" in (tmp_path / "000001.failed").read_text()

    items[1] = batch.Item()
    assert list(run_here(bar, items, tmp_path).failures) == [0]
    assert not (tmp_path / "000001.failed").exists()


def test_a_full_disk_leaves_no_half_written_result(bar, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError("no space")

    run_here(bar, pulls([1e4]), tmp_path).files[0].rename(tmp_path / "kept.npz")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="no space"):
        run_here(bar, pulls([1e4]), tmp_path)
    assert list(contents(tmp_path)) == ["kept.npz"]


def test_it_refuses_to_mix_batches(bar, tmp_path):
    items = pulls([1e4, 1e5])
    run_here(bar, items, tmp_path)
    for changes in [{"frames": 2}, {"tolerance": 0.1}]:
        with pytest.raises(pliant.InputError, match="another scene"):
            run_here(bar.changed(changes), items, tmp_path)
    with pytest.raises(pliant.InputError, match="another item list"):
        run_here(bar, items[::-1], tmp_path)
    with (tmp_path / ".lock").open() as lock, pytest.raises(pliant.InputError, match="another batch"):
        fcntl.flock(lock, fcntl.LOCK_EX)
        run_here(bar, items, tmp_path)
    (tmp_path / "batch.json").unlink()
    with pytest.raises(pliant.InputError, match="missing or damaged"):
        run_here(bar, items, tmp_path)


def test_a_dask_cluster_that_is_killed_halfway_resumes_to_the_same_bits(bar, tmp_path):
    check_killed_dask_run(bar, pulls(np.geomspace(1e4, 1e6, 8)), tmp_path)


def test_it_notices_an_edited_scene_and_leaves_other_peoples_files_alone(tmp_path):
    text = "frames = 1\n[[body]]\nbox.cells = [1, 1, 1]\n"
    (tmp_path / "a.toml").write_text(text)
    scene = pliant.load(tmp_path / "a.toml")
    (tmp_path / "a.toml").write_text("iterations = 7\n" + text)
    assert "has changed" in run_here(scene, [batch.Item()], tmp_path / "out").failures[0]

    (tmp_path / "batch.json").write_text("{}")
    with pytest.raises(pliant.InputError, match="not a batch's"):
        run_here(scene, [batch.Item()], tmp_path)
    assert (tmp_path / "batch.json").read_text() == "{}"
