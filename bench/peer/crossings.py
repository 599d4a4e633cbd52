"""Checks results for surfaces that cross, with the IPC Toolkit, which none of the programs uses."""

import ipctk
import numpy as np

from peer.clip import Clip, Points

ipctk.set_num_threads(1)


def crossed_frames(clip: Clip, motion: Points) -> int:
    """The number of frames in which an edge passes through a triangle, of the body or the ball."""
    faces, still = clip.mesh.surface(), np.empty((0, 3))
    if clip.ball:
        faces, still = np.vstack([faces, clip.ball.cells + len(clip.mesh.points)]), clip.ball.points
    mesh = ipctk.CollisionMesh(np.vstack([clip.mesh.points, still]), ipctk.edges(faces), faces)
    return sum(ipctk.has_intersections(mesh, np.vstack([points, still])) for points in motion)
