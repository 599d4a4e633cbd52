"""What bench/peers.py judges results with. No peer is run."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from peer.clip import Clip, Handle, Mesh, Player, Run
from peer.crossings import crossed_frames
from peer.entrant import Entrant
from peer.measures import height_error, stretch, vertex_error
from peer.results import verdict
from peer.search import Bar, Trial, cheapest

SQUARE = Mesh(np.array([[0.0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]]), np.array([[0, 1, 2], [0, 2, 3]]))
UP = np.array([0.0, 1, 0])


def clip_of(mesh: Mesh, ball: Mesh | None = None) -> Clip:
    scene = {"time_step": 1, "frames": 2, "contact": {"dhat": 0.01, "friction": 0}}
    scene["body"] = [{"name": "body", "material": {}}]
    return Clip.parse(Path("clip.toml"), scene, [mesh, ball] if ball else [mesh])


def fall(*depths: float) -> np.ndarray:
    return np.array([SQUARE.points - depth * UP for depth in depths])


@dataclass(frozen=True)
class Sluggish(Player):
    """Falls short by 1/iterations, and takes a second for each iteration of each substep."""

    def play(self, clip: Clip) -> Run:
        seconds = self.substeps * self.iterations
        return Run(fall(0, 1 - 1 / self.iterations), seconds, seconds)


@pytest.mark.parametrize("error", [vertex_error, height_error])
def test_error_is_that_of_the_worst_frame_over_the_largest_motion(error) -> None:
    assert error(SQUARE, fall(0.5, 2, 1), fall(1, 2, 1)) == pytest.approx(0.25)
    assert error(SQUARE, fall(0, 0, 0), fall(1, 2, 1)) == pytest.approx(1)


def test_height_error_ignores_which_corner_folds() -> None:
    one, other = fall(0), fall(0)
    one[0, 1] -= UP
    other[0, 3] -= UP
    assert height_error(SQUARE, one, other) == 0
    assert vertex_error(SQUARE, one, other) > 1


def test_stretch_is_the_largest_of_any_edge_and_frame_and_ignores_compression() -> None:
    motion = np.array([SQUARE.points * [0.5, 1, 1], SQUARE.points * [1, 1, 1.2], SQUARE.points + UP])
    assert stretch(SQUARE, motion) == pytest.approx(0.2)


def test_surface_leaves_out_the_face_that_two_tets_share() -> None:
    faces = Mesh(np.zeros((5, 3)), np.array([[0, 1, 2, 3], [0, 2, 1, 4]])).surface()
    assert len(faces) == 6
    assert [0, 1, 2] not in np.sort(faces).tolist()


def test_crossings_are_counted_with_the_ball_and_within_the_body() -> None:
    spike = Mesh(np.array([[0.7, -1, 0.2], [0.6, -3, 0.2], [0.8, -3, 0.2]]), np.array([[0, 1, 2]]))
    motion = fall(0.99, 1.01, 2, 4)
    assert crossed_frames(clip_of(SQUARE, spike), motion) == 2
    both = Mesh(np.vstack([SQUARE.points, spike.points]), np.vstack([SQUARE.cells, spike.cells + 4]))
    assert crossed_frames(clip_of(both), np.array([np.vstack([p, spike.points]) for p in motion])) == 2


def test_handle_turns_about_its_centre_and_stops_at_its_key() -> None:
    table = {"region": {"min": [-1, -1, -1], "max": [0.5, 1, 2]}}
    table["keys"] = [{"time": 2, "move": [2, 0, 0], "turn": [180, 0, 0]}]
    handle = Handle.parse(table, SQUARE.points)
    assert handle.at(1) == pytest.approx(np.array([[1, 0.5, 0.5], [1, -0.5, 0.5]]))
    assert handle.at(5) == pytest.approx(np.array([[2, 0, 1], [2, 0, 0]]))


@pytest.mark.parametrize("fault", [(0.2, 0, 0), (np.nan, 0, 0), (0, 0.2, 0), (0, 0, 1)])
def test_error_stretch_or_a_crossing_misses_the_bar(fault: tuple[float, float, int]) -> None:
    assert Bar(0.1, 0.1).is_met(Trial(Sluggish(1, 1), 1, 1, 0.1, 0.1, 0))
    assert cheapest([[Sluggish(1, 1)]], lambda player: Trial(player, 1, 1, *fault), Bar(0.1, 0.1)) is None


def test_search_takes_the_cheapest_of_all_ladders_and_skips_what_must_cost_more() -> None:
    ladders = [[Sluggish(n, i) for i in (2, 8, 16, 32)] for n in (2, 1, 4)]
    entrant = Entrant(clip_of(SQUARE), vertex_error, Sluggish(1, 10**6), ladders)
    assert entrant.best(Bar(0.1)).player == Sluggish(1, 16)
    assert Sluggish(4, 16) not in entrant.trials
    assert entrant.best(Bar(0), Bar(0.2)).player == Sluggish(1, 8)
    assert entrant.best(Bar(0)).player.iterations == 32


def test_speed_without_accuracy_misses_the_target() -> None:
    assert verdict({"ratio": 20, "target": 10, "as_good": True}) == "10x, met"
    assert verdict({"ratio": 20, "target": 10, "as_good": False}) == "10x, missed"
    assert verdict({"ratio": 9, "target": 10, "as_good": True}) == "10x, missed"
