"""What a scene's body became."""

from numpy.typing import ArrayLike

from . import _core
from .arguments import Floats, Indices, finite, indices_from, points_from
from .rig import Rig, checked_pose


class Body:
    """A body's meshes. They never change, and indices count within the body."""

    def __init__(self, core: _core.Body) -> None:
        self._core = core
        self.rest: Floats = points_from(core.rest())
        """The simulated vertices at rest, in world space."""
        self.vertices = slice(core.first_vertex, core.first_vertex + len(self.rest))
        """Its rows of an array that covers the whole scene."""
        self.mass = core.mass
        self.tets: Indices = indices_from(core.tets()).reshape(-1, 4)
        self.triangles: Indices = indices_from(core.triangles()).reshape(-1, 3)
        """A solid's boundary, or all of a cloth or collider."""
        self.face_sizes: Indices = indices_from(core.face_sizes())
        """The polygons of `surface`, which take their corners from `face_vertices` in turn."""
        self.face_vertices: Indices = indices_from(core.face_vertices())
        self.rig = Rig(core.rig) if core.rig else None

    def skinned(self, pose: ArrayLike) -> Floats:
        """Where linear blend skinning alone puts the simulated vertices."""
        return points_from(self._core.skinned(checked_pose(pose).tobytes()))

    def surface(self, positions: ArrayLike) -> Floats:
        """Where the input's own vertices are, in its order, when the simulated ones are at `positions`."""
        return points_from(self._core.surface(finite(positions, self.rest.shape, "positions").tobytes()))


def bodies_of(model: _core.Model) -> dict[str, Body]:
    return {name: Body(core) for name, core in zip(model.body_names(), model.bodies, strict=True)}
