"""As a program: leads a batch on a new Dask cluster of two processes. Its arguments come pickled on stdin."""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from pliant import batch


def contents(directory):
    return {path.name: path.read_bytes() for path in directory.glob("*.npz")}


def run_here(scene, items, directory):
    with ThreadPoolExecutor(1) as thread:
        return batch.run(scene, items, directory, thread)


def lead(scene, items, directory, survivors):
    """Kills itself and the cluster as it is about to add a result to that many `survivors`."""
    from distributed import Client

    def kill_in_time(event, arguments):
        if event == "os.rename" and len(list(directory.glob("*.npz"))) == survivors:
            os.killpg(os.getpid(), signal.SIGKILL)

    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, **loopback) as client:
        sys.addaudithook(kill_in_time)
        batch.run(scene, items, directory, client.get_executor())


def run_on_dask(scene, items, directory, survivors=None):
    leader = subprocess.run(
        [sys.executable, __file__],
        input=pickle.dumps((scene, items, directory, survivors)),
        env={**os.environ, "TMPDIR": str(directory.parent)},
        start_new_session=True,
    )
    assert leader.returncode == (-signal.SIGKILL if survivors else 0)


def check_killed_dask_run(scene, items, directory):
    run_on_dask(scene, items, directory / "dask", survivors=len(items) // 2)
    kept = {path: path.stat().st_mtime_ns for path in (directory / "dask").glob("*.npz")}
    assert len(kept) == len(items) // 2
    run_on_dask(scene, items, directory / "dask")
    assert kept == {path: path.stat().st_mtime_ns for path in kept}

    outcome = run_here(scene, items, directory / "here")
    assert not outcome.failures
    assert contents(directory / "dask") == contents(directory / "here")
    return outcome


if __name__ == "__main__":
    lead(*pickle.load(sys.stdin.buffer))
