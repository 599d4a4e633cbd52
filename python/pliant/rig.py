"""Skeletons.

A pose has a row for each joint, relative to its parent and in its file's units: a move (3), a quaternion in
the order x, y, z, w (4), and a scale (3).
"""

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .arguments import Floats, finite

_COLUMNS = 10


def _pose_from(data: bytearray) -> Floats:
    return np.frombuffer(data, np.float64).reshape(-1, _COLUMNS)


def checked_pose(pose: ArrayLike) -> Floats:
    return finite(pose, (None, _COLUMNS), "a pose")


class Rig:
    def __init__(self, core: _core.Rig) -> None:
        self._core = core
        self.joints = core.joint_names
        self.parents = core.parents
        """By joint. Each comes before its children, and the root's is -1."""
        self.bind_pose = _pose_from(core.bind_pose())
        self.clips = core.clips()
        """Their durations, by name."""

    def pose(self, clip: str, seconds: float) -> Floats:
        return _pose_from(self._core.clip_pose(clip, float(finite(seconds, (), "a clip's time"))))
