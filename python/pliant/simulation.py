"""A scene in motion."""

import json
import os
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arguments import Floats, finite, index_of, points_from, triple
from .body import Body, bodies_of
from .report import Frame, Setup
from .rig import checked_pose
from .scene import Scene
from .toml_text import Overrides, assignments

Device: TypeAlias = Literal["auto", "cpu", "cuda"]
_ZERO = (0.0, 0.0, 0.0)


class Simulation:
    """Arrays are copies, and cover every body in turn unless one is named. Threads take turns at it."""

    def __init__(self, scene: Scene, *, device: Device = "auto", threads: int = 0) -> None:
        """`threads` are the CPU's: 0 takes every core."""
        start = perf_counter()
        index_of(device, ("auto", "cpu", "cuda"), "device")
        processor = _core.choose_device(device, threads)
        self._scene = scene  # It keeps the files of its meshes.
        self._core = _core.Simulation(scene._model, processor)
        self._lock = threading.RLock()
        self._writers: list[tuple[_core.FrameWriter, float]] = []
        self._report = _core.Report(scene._model, processor, 1e3 * (perf_counter() - start))
        self._see_model()
        header = json.loads(self._report.json())
        del header["frames"]
        self.setup: Setup = header

    def _see_model(self) -> None:
        self.bodies: dict[str, Body] = bodies_of(self._core.model())
        self.handles: list[str] = self._core.model().handle_names()

    def _body(self, name: str) -> int:
        return index_of(name, self.bodies, "body")

    def _rows(self, body: str | None) -> slice:
        return slice(None) if body is None else list(self.bodies.values())[self._body(body)].vertices

    def step(self) -> Frame:
        """Advances one frame, without the GIL. After a RuntimeError, only `restore` can go on."""
        with self._lock:
            before = self._core.time()
            try:
                frame: Frame = json.loads(self._core.step(self._report))
            finally:  # Ctrl-C is raised as the step returns.
                if (now := self._core.time()) != before:
                    for writer, start in self._writers:
                        writer.add(self._core, now - start)
            return frame

    def run(self, frames: int | None = None) -> list[Frame]:
        """Advances this many frames, by default the scene's. Ctrl-C stops it between two."""
        return [self.step() for _ in range(self._scene.frames if frames is None else frames)]

    @property
    def time(self) -> float:
        with self._lock:
            return self._core.time()

    def positions(self, body: str | None = None) -> Floats:
        with self._lock:
            return points_from(self._core.positions())[self._rows(body)]

    def velocities(self, body: str | None = None) -> Floats:
        with self._lock:
            return points_from(self._core.velocities())[self._rows(body)]

    def stresses(self, body: str | None = None) -> NDArray[np.float32]:
        """Von Mises, by vertex: Pa in a solid, N/m in cloth."""
        with self._lock:
            return np.frombuffer(self._core.stresses(), np.float32)[self._rows(body)]

    def surface(self, body: str) -> Floats:
        """The vertices that an OBJ file would get."""
        with self._lock:
            positions = self.positions(body)
            return self.bodies[body].surface(positions)

    def set_state(
        self, positions: ArrayLike | None = None, velocities: ArrayLike | None = None, body: str | None = None
    ) -> None:
        """What is not given stays. Only PBNG takes surfaces that cross."""
        with self._lock:
            rows = self._rows(body)
            state = self.positions(), self.velocities()
            for now, given, what in zip(
                state, (positions, velocities), ("positions", "velocities"), strict=True
            ):
                if given is not None:
                    now[rows] = finite(given, now[rows].shape, what)
            self._core.set_state(state[0].tobytes(), state[1].tobytes())

    def change(self, overrides: Overrides) -> None:
        """Sets dotted keys from the next step on. A body's key rebuilds the solver; the motion stays."""
        if "frames" in overrides:
            raise _core.InputError("frames cannot be changed; give run() their number")
        with self._lock:
            self._core.change(assignments(overrides))
            self._see_model()

    def snapshot(self) -> _core.Snapshot:
        with self._lock:
            return self._core.snapshot()

    def restore(self, snapshot: _core.Snapshot) -> None:
        """The same calls then give the same bits as they did."""
        with self._lock:
            if self._writers:
                raise _core.InputError("time cannot go back while frames are being written")
            self._core.restore(snapshot)
            self._see_model()

    def move_handle(self, name: str, move: ArrayLike = _ZERO, turn: ArrayLike = _ZERO) -> None:
        """From the next step on, the handle adds these to its keys. Both count from rest."""
        with self._lock:
            handle = index_of(name, self.handles, "handle")
            self._core.move_handle(handle, triple(move, "move"), triple(turn, "turn"))

    def set_pose(self, body: str, pose: ArrayLike) -> None:
        """From the next step on, drives the body's bones to this pose instead of by a clip. See `Rig`."""
        with self._lock:
            self._core.set_pose(self._body(body), checked_pose(pose).tobytes())

    def grab(self, body: str, point: ArrayLike, radius: float = 0, *, firm: bool = False) -> None:
        """Ties springs to a soft body near `point`, or takes a whole collider. It ends any other grab."""
        with self._lock:
            self._core.grab(self._body(body), triple(point, "point"), radius, firm)

    def move_grab(self, target: ArrayLike, turn: ArrayLike = _ZERO) -> None:
        with self._lock:
            self._core.move_grab(triple(target, "target"), triple(turn, "turn"))

    def release(self) -> None:
        with self._lock:
            self._core.release()

    def pin(self, body: str, point: ArrayLike, radius: float = 0) -> int:
        """Holds a soft body where it is, near `point`. Returns the number that `unpin` takes."""
        with self._lock:
            return self._core.pin(self._body(body), triple(point, "point"), radius)

    def unpin(self, pin: int) -> None:
        with self._lock:
            self._core.unpin(pin)

    @contextmanager
    def writing(
        self, directory: str | os.PathLike[str], formats: Collection[str] = ("obj",)
    ) -> Iterator[None]:
        """Writes the present state as frame 0, and each frame taken within the block, as `--out` does."""
        known = _core.Format.__members__
        names = [formats] if isinstance(formats, str) else formats
        wanted = {list(known.values())[index_of(name, known, "format")] for name in names}
        with self._lock:
            writer = _core.FrameWriter(Path(directory).absolute(), wanted, self._core)
            start = self._core.time()
            self._writers.append((writer, start))
        cut_short = True
        try:
            yield
            cut_short = False
        finally:
            with self._lock:
                self._writers.remove((writer, start))
                writer.finish(cut_short)
