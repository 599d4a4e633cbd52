"""How good a motion is. A motion is an array of frames, each with the body's vertices."""

import numpy as np

from peer.clip import Mesh, Points


def distance(a: Points, b: Points) -> float:
    """The root mean square over the vertices, in the frame where that is largest."""
    return float(np.sqrt(np.square(a - b).sum(axis=-1).mean(axis=-1).max()))


def stretch(mesh: Mesh, motion: Points) -> float:
    """The largest strain of an edge of the surface, in any frame."""
    first, second = mesh.edges().T
    lengths = np.linalg.norm(motion[:, first] - motion[:, second], axis=-1)
    return float((lengths / mesh.edge_lengths()).max() - 1)


def vertex_error(mesh: Mesh, motion: Points, converged: Points) -> float:
    """How far the vertices are from the converged motion's, over how far those are from the start."""
    return distance(motion, converged) / distance(converged, mesh.points)


def height_error(mesh: Mesh, motion: Points, converged: Points) -> float:
    """The same for the vertices' heights in sorted order, which do not depend on which way a fold went.

    Cloth buckles, so even two converged runs have their vertices up to a third of the motion apart.
    """
    start, ours, theirs = (np.sort(points[..., 1:2], axis=-2) for points in (mesh.points, motion, converged))
    return distance(ours, theirs) / distance(theirs, start)
