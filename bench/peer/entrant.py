"""One program on one scene: its converged run, and the trials that are judged against it."""

import sys
from collections.abc import Callable
from dataclasses import replace
from statistics import median

import numpy as np

from peer.clip import Clip, Mesh, Player, Points
from peer.crossings import crossed_frames
from peer.measures import stretch
from peer.search import Bar, Ladders, Trial, cheapest

Error = Callable[[Mesh, Points, Points], float]

SECONDS_TO_TIME = 3  # A shorter run is repeated, so that the luckiest timing of a search does not count.


class Entrant:
    def __init__(self, clip: Clip, error: Error, converged: Player, ladders: Ladders) -> None:
        self.clip, self.error, self.ladders = clip, error, ladders
        self.trials: dict[Player, Trial] = {}
        print(f"{clip.file.stem}: {converged}, the converged run", file=sys.stderr)
        self.converged = converged.play(clip).motion

    def attempt(self, player: Player) -> Trial:
        if player not in self.trials:
            clip = self.clip
            motion, wall, cpu = player.play(clip)
            trial = self.trials[player] = Trial(
                player,
                cpu / clip.seconds,
                wall / clip.seconds,
                self.error(clip.mesh, motion, self.converged),
                stretch(clip.mesh, motion),
                crossed_frames(clip, motion) if np.isfinite(motion).all() else clip.frames,
            )
            figures = f"error {trial.error:.1%}, stretch {trial.stretch:.1%}, {trial.crossed} frames crossed"
            print(f"{clip.file.stem}: {player}, {cpu:.2f} s, {figures}", file=sys.stderr)
        return self.trials[player]

    def best(self, *bars: Bar) -> Trial:
        """The cheapest trial that meets the first bar that any does, or else the most accurate."""
        for bar in bars:
            if trial := cheapest(self.ladders, self.attempt, bar):
                return self.timed(trial)
        return min(self.trials.values(), key=lambda trial: trial.error)

    def timed(self, trial: Trial) -> Trial:
        seconds = self.clip.seconds
        if trial.cpu * seconds >= SECONDS_TO_TIME:
            return trial
        runs = [trial.player.play(self.clip) for _ in range(3)]
        cpu, wall = median(run.cpu for run in runs), median(run.wall for run in runs)
        return replace(trial, cpu=cpu / seconds, wall=wall / seconds)
