"""One run of a batch, from its description to its arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import InputError
from ..report import Frame
from ..rig import checked_pose
from ..scene import Scene
from ..simulation import Device, Simulation
from ..toml_text import Overrides, document

Arrays: TypeAlias = dict[str, NDArray[Any]]

# What lags by more than this share of the scene's size has been stopped by a collision.
_MOST_LAG = 1e-9


@dataclass(frozen=True)
class Item:
    """How one run differs from the scene."""

    overrides: Overrides = field(default_factory=dict)
    """Dotted keys, as for `--set`."""
    poses: Mapping[str, ArrayLike] = field(default_factory=dict)
    """By body: see `Simulation.set_pose`."""
    handles: Mapping[str, Mapping[str, ArrayLike]] = field(default_factory=dict)
    """By handle: `move` and `turn`, as for `Simulation.move_handle`."""

    def toml(self) -> str:
        return document(vars(self))


def _is_valid(frame: Frame, size: float) -> bool:
    on_target = max([frame["pose_lag"], *frame["handle_lag"].values()]) <= _MOST_LAG * size
    return frame["converged"] and on_target and not frame["unsupported"]


def simulate(scene: Scene, digest: str, item: Item, device: Device, threads: int) -> Arrays:
    """Every item starts from rest in a simulation of its own, so that no other leaves a trace in it."""
    if digest != scene.digest or digest != scene.changed({}).digest:
        raise InputError("the scene's file or a mesh has changed since the batch began")
    scene = scene.changed(item.overrides)
    if scene.frames < 1:
        raise InputError("frames is 0, and an item needs at least one")
    simulation = Simulation(scene, device=device, threads=threads)
    arrays: dict[str, object] = {"item": item.toml()}
    for name, pose in item.poses.items():
        simulation.set_pose(name, pose)
        body = simulation.bodies[name]
        skinned = body.skinned(pose)
        arrays[f"{name}.pose"] = checked_pose(pose)
        arrays[f"{name}.skinned"] = skinned
        arrays[f"{name}.skinned_surface"] = body.surface(skinned)
    for name, target in item.handles.items():
        simulation.move_handle(name, **target)
    last = simulation.run()[-1]

    for name in simulation.bodies:
        arrays[f"{name}.positions"] = simulation.positions(name)
        arrays[f"{name}.surface"] = simulation.surface(name)
    for name, force in last["handle_forces"].items():
        arrays[f"{name}.force"] = force
    arrays["residual"] = np.array(last["residual"], np.float64)
    arrays["iterations"] = last["iterations"]
    arrays["valid"] = _is_valid(last, float(np.ptp(simulation.positions(), axis=0).max()))
    return {key: np.asarray(value) for key, value in arrays.items()}
