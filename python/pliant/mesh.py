"""Meshes from arrays. They reach the engine as files, and so get the same checks and repairs."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ._core import InputError
from .arguments import finite


def _lines(rows: Iterable[Iterable[object]]) -> str:
    """Python prints each float with the digits that read back exactly."""
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def _numbered(rows: list[list[float]], header: str) -> str:
    return f"{len(rows)} {header}\n" + _lines([number, *row] for number, row in enumerate(rows))


def _corners(elements: ArrayLike, vertices: int, what: str) -> list[list[float]]:
    array = np.asarray(elements)
    if array.ndim != 2 or array.shape[1] < 3 or array.dtype.kind not in "iu" or array.size == 0:
        raise InputError(f"{what} must be rows of whole numbers, not {array.dtype} of shape {array.shape}")
    if array.min() < 0 or array.max() >= vertices:
        raise InputError(f"{what} use vertices {array.min()} to {array.max()}, but there are {vertices}")
    return list(array.tolist())


class Mesh:
    """For a body's `mesh` key: a surface of triangles or polygons, or ready tets. Indices count from 0."""

    def __init__(
        self, vertices: ArrayLike, faces: ArrayLike | None = None, *, tets: ArrayLike | None = None
    ) -> None:
        points = finite(vertices, (None, 3), "a mesh's vertices").tolist()
        self.files: dict[str, str]
        """The text of each file, by extension. The first names the mesh."""
        if faces is not None and tets is None:
            rows = _corners(faces, len(points), "a mesh's faces")
            text = _lines(["v", *point] for point in points)
            self.files = {".obj": text + _lines(["f", *(corner + 1 for corner in row)] for row in rows)}
        elif tets is not None and faces is None:
            rows = _corners(tets, len(points), "a mesh's tets")
            self.files = {".node": _numbered(points, "3 0 0"), ".ele": _numbered(rows, f"{len(rows[0])} 0")}
        else:
            raise InputError("a mesh needs either faces or tets")
