"""A scene as every program is given it, and what a program gives back."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Mesh:
    points: Points
    cells: Indices  # Triangles or tets.

    @property
    def is_solid(self) -> bool:
        return bool(self.cells.shape[1] == 4)

    def surface(self) -> Indices:
        if not self.is_solid:
            return self.cells
        faces = self.cells[:, [[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]]].reshape(-1, 3)
        uses = Counter(map(frozenset, faces.tolist()))
        return faces[[uses[frozenset(face)] == 1 for face in faces.tolist()]]

    def edges(self) -> Indices:
        """Those of the surface, once each."""
        return np.unique(np.sort(self.surface()[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2)), axis=0)

    def edge_lengths(self) -> Points:
        return np.asarray(np.linalg.norm(np.subtract(*self.points[self.edges().T]), axis=1))


@dataclass(frozen=True)
class Handle:
    """Vertices that move and turn steadily until `duration`, as those of a scene's handle with one key."""

    vertices: Indices
    start: Points
    duration: float
    move: Points
    turn: Points  # A rotation vector, in radians.

    @classmethod
    def parse(cls, table: dict[str, Any], points: Points) -> "Handle":
        region = table["region"]
        vertices = np.flatnonzero(((points >= region["min"]) & (points <= region["max"])).all(axis=1))
        (key,) = table.get("keys", [{"time": 1}])
        move, turn = (np.array(key.get(name, [0, 0, 0]), float) for name in ("move", "turn"))
        return cls(vertices, points[vertices], key["time"], move, np.radians(turn))

    def at(self, time: float) -> Points:
        share = min(time / self.duration, 1)
        pivot = (self.start.min(axis=0) + self.start.max(axis=0)) / 2
        arms = self.start - pivot
        angle = share * np.linalg.norm(self.turn)
        if angle > 0:
            axis = self.turn / np.linalg.norm(self.turn)
            along = np.outer(arms @ axis, axis)
            arms = along + (arms - along) * np.cos(angle) + np.cross(axis, arms) * np.sin(angle)
        return np.asarray(pivot + arms + share * self.move)


@dataclass(frozen=True)
class Clip:
    """One solid or square-celled sheet, with handles, and perhaps a ball at the origin to collide with."""

    file: Path
    name: str  # Of the body.
    mesh: Mesh
    material: dict[str, Any]
    handles: list[Handle]
    ball: Mesh | None
    gravity: list[float]
    time_step: float
    frames: int
    contact: bool
    thickness: float
    friction: float

    @classmethod
    def parse(cls, file: Path, scene: dict[str, Any], meshes: list[Mesh]) -> "Clip":
        body, contact = scene["body"][0], scene["contact"]
        return cls(
            file=file,
            name=body["name"],
            mesh=meshes[0],
            material=body["material"],
            handles=[Handle.parse(table, meshes[0].points) for table in body.get("handle", [])],
            ball=meshes[1] if len(meshes) > 1 else None,
            gravity=scene.get("gravity", [0, -9.81, 0]),
            time_step=scene["time_step"],
            frames=scene["frames"],
            contact=contact.get("enabled", True),
            thickness=contact["dhat"],
            friction=contact["friction"],
        )

    @property
    def seconds(self) -> float:
        return self.frames * self.time_step

    @property
    def cell(self) -> float:
        """The side of a sheet's cells."""
        return float(self.mesh.edge_lengths().min())


class Run(NamedTuple):
    """The body's vertices after each frame, and the seconds that all the steps took."""

    motion: Points
    wall: float
    cpu: float


@dataclass(frozen=True)
class Player(ABC):
    """A program with its settings."""

    name: ClassVar[str]
    substeps: int
    iterations: int

    @abstractmethod
    def play(self, clip: Clip) -> Run:
        """On one thread. Setting up, compiling and writing results are not timed."""
