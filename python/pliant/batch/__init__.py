"""Many independent runs of one scene, each saved as an NPZ file."""

from .item import Item
from .runner import Outcome, run
from .workers import Workers

__all__ = ["Item", "Outcome", "Workers", "run"]
