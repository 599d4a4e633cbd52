import json
import os
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pliant


def without_times(frames):
    return [{**frame, "ms": 0} for frame in frames]


def test_the_report_and_the_files_are_the_programs(boxes, tmp_path):
    (tmp_path / "boxes.toml").write_text(boxes.toml())
    formats = ["obj", "vtu", "pc2", "usd"]
    arguments = ["run", "boxes.toml", "--device=cpu", "--out=theirs", "--report=report.json"]
    arguments += [f"--format={name}" for name in formats]
    subprocess.run([os.environ["PLIANT_PROGRAM"], *arguments], cwd=tmp_path, check=True)
    report = json.loads((tmp_path / "report.json").read_text())

    simulation = pliant.Simulation(boxes, device="cpu")
    with simulation.writing(tmp_path / "ours", formats):
        frames = simulation.run()
    simulation.step()

    assert without_times(frames) == without_times(report["frames"])
    assert simulation.setup["bodies"] == report["bodies"]
    assert frames[0].keys() == pliant.Frame.__annotations__.keys()
    ours, theirs = (
        {f.name: f.read_bytes() for f in (tmp_path / each).iterdir()} for each in ["ours", "theirs"]
    )
    assert ours == theirs


def test_one_bodys_state_is_set_and_the_others_stays(boxes):
    simulation = pliant.Simulation(boxes.changed({"gravity": [0, 0, 0]}))
    a, b = simulation.positions("a"), simulation.positions("b") + np.array([0, 1, 0])
    simulation.set_state(b, np.broadcast_to([1, 0, 0], b.shape), "b")
    simulation.run(5)
    np.testing.assert_allclose(simulation.positions("b"), b + np.array([0.05, 0, 0]), atol=1e-5)
    np.testing.assert_allclose(simulation.positions("a"), a, atol=1e-5)
    assert simulation.time == pytest.approx(0.05)


def test_a_moved_handle_feels_hookes_law(bar):
    simulation = pliant.Simulation(bar)
    simulation.move_handle("right", move=[0.01, 0, 0])
    assert simulation.step()["handle_forces"]["right"][0] == pytest.approx(1e5 * 0.04 * 0.01, rel=0.02)
    assert np.median(simulation.stresses()) == pytest.approx(1e5 * 0.01, rel=0.03)


@pytest.mark.parametrize("solver", ["pbng", "pncg"])
def test_a_moved_handle_gives_the_bits_of_keys_and_belongs_to_snapshots(bar, solver):
    target = {"move": [0.02, 0.01, 0], "turn": [10, 0, 0]}
    bar = bar.changed({"solver": solver})
    keyed = pliant.Simulation(bar.changed({"body.bar.handle.right.keys": [{"time": 0.01, **target}]}))
    keyed.run(2)
    moved = pliant.Simulation(bar)
    moved.move_handle("right", **target)
    snapshot = moved.snapshot()
    moved.move_handle("right")
    moved.step()
    moved.restore(snapshot)
    moved.run(2)
    np.testing.assert_array_equal(moved.positions(), keyed.positions())


def test_settings_and_materials_change_in_a_running_simulation(boxes):
    simulation = pliant.Simulation(boxes)
    simulation.change({"gravity": [0, 2, 0]})
    simulation.step()
    simulation.change({"body.a.material.density": 10})
    simulation.step()
    np.testing.assert_allclose(simulation.velocities()[:, 1], 2 * 0.02, rtol=1e-2)
    assert simulation.bodies["a"].mass == pytest.approx(10)


def test_a_running_simulation_takes_another_substance_and_blames_no_file(boxes):
    simulation = pliant.Simulation(boxes)
    simulation.change({"body.a.material.substance": "foam"})
    assert simulation.bodies["a"].mass == pytest.approx(40)
    with pytest.raises(pliant.InputError, match=r'^after this change, .*model must be "arap"'):
        simulation.change({"solver": "pd-cloth"})


def test_grabs_and_pins_hold_until_they_let_go(boxes):
    simulation = pliant.Simulation(boxes.changed({"gravity": [1, 0, 0]}))
    pin = simulation.pin("a", [0, 0.52, 0], 1)
    simulation.grab("b", [2, 0.52, 0], 1, firm=True)
    simulation.move_grab([2, 1, 0])
    simulation.run(40)
    centres = [simulation.positions(name).mean(axis=0) for name in "ab"]
    np.testing.assert_allclose(centres, [[0, 0.52, 0], [2, 1, 0]], atol=0.03)
    simulation.unpin(pin)
    simulation.release()
    simulation.run(50)
    assert simulation.positions("a")[:, 0].mean() > 0.08
    assert simulation.positions("b")[:, 0].mean() > 2.08


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda s: s.surface("c"), 'no body is called "c"; there are: a, b'),
        (lambda s: s.move_handle("top"), 'no handle is called "top"'),
        (lambda s: s.grab("a", [0, 0]), "point must have the shape"),
        (lambda s: s.set_state(s.positions("a")), "positions must have the shape"),
        (lambda s: s.set_state(s.positions() - 0.5), "ground"),
        (lambda s: s.change({"iterations": -1}), "iterations"),
        (lambda s: s.writing("unused", ["abc"]).__enter__(), "obj, vtu"),
    ],
)
def test_a_refused_call_changes_nothing(boxes, call, words):
    simulation, untouched = pliant.Simulation(boxes), pliant.Simulation(boxes)
    with pytest.raises(pliant.InputError, match=words):
        call(simulation)
    assert without_times(simulation.run()) == without_times(untouched.run())


def test_two_threads_take_turns(boxes):
    shared, alone = pliant.Simulation(boxes), pliant.Simulation(boxes)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(shared.run, [20, 20]))
    alone.run(40)
    np.testing.assert_array_equal(shared.positions(), alone.positions())


def test_python_runs_during_a_step():
    simulation = pliant.Simulation(pliant.load("drag", {"tolerance": 0, "iterations": 1000}), threads=1)
    with ThreadPoolExecutor(1) as thread:
        step = thread.submit(simulation.step)
        wakings = 0
        while not step.done():
            time.sleep(1e-4)
            wakings += 1
    assert wakings > 10


def test_ctrl_c_stops_a_run_between_frames(boxes):
    simulation = pliant.Simulation(boxes)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        simulation.run(10**9)
    signal.signal(signal.SIGINT, handler)
    stopped = simulation.time
    assert simulation.step()["time"] == pytest.approx(stopped + 0.01)


def test_ctrl_c_costs_the_files_no_frame(boxes, tmp_path):
    simulation = pliant.Simulation(boxes)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with simulation.writing(tmp_path):
        for _ in range(3):
            with pytest.raises(KeyboardInterrupt):
                threading.Timer(0.02, signal.raise_signal, [signal.SIGINT]).start()
                simulation.run(10**9)
    signal.signal(signal.SIGINT, handler)
    files = list(tmp_path.glob(f"{next(iter(simulation.bodies))}_*.obj"))
    assert len(files) == 1 + round(simulation.time / 0.01)


def test_time_does_not_go_back_in_the_files(boxes, tmp_path):
    simulation = pliant.Simulation(boxes)
    start = simulation.snapshot()
    with simulation.writing(tmp_path, ["usd"]), pytest.raises(pliant.InputError, match="cannot go back"):
        simulation.restore(start)
