"""Finds a program's cheapest setting that is good enough."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from peer.clip import Player

# Rows of settings, each in order of rising cost.
Ladders = Sequence[Sequence[Player]]


@dataclass(frozen=True)
class Trial:
    player: Player
    cpu: float  # Seconds for a simulated second.
    wall: float
    error: float
    stretch: float
    crossed: int  # Frames in which surfaces cross.


@dataclass(frozen=True)
class Bar:
    error: float
    stretch: float = math.inf

    def is_met(self, trial: Trial) -> bool:
        return trial.error <= self.error and trial.stretch <= self.stretch and trial.crossed == 0


def cheapest(ladders: Ladders, attempt: Callable[[Player], Trial], bar: Bar) -> Trial | None:
    """Climbs each ladder until a setting meets the bar, or costs more than one that has."""
    best = None
    for ladder in ladders:
        for trial in map(attempt, ladder):
            if best and trial.cpu >= best.cpu:
                break
            if bar.is_met(trial):
                best = trial
                break
    return best
