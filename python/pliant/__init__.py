"""Soft bodies and cloth. Units are SI, y is up, and angles are degrees."""

from ._core import InputError, Snapshot, presets
from ._core import version as __version__
from .body import Body
from .mesh import Mesh
from .report import Frame
from .rig import Rig
from .scene import Scene, load
from .simulation import Simulation

__all__ = [
    "Body",
    "Frame",
    "InputError",
    "Mesh",
    "Rig",
    "Scene",
    "Simulation",
    "Snapshot",
    "__version__",
    "load",
    "presets",
]
