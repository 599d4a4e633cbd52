"""The comparisons, with each program's settings and the targets.

A peer's ladder starts at the cheapest of the 5 to 30 settings tried for it that met the bar. The later ones
are for machines whose rounding gives other folds. Pliant's ladders are a grid, as its speed changes.
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

from peer.blender_program import Blender
from peer.clip import Player
from peer.entrant import Entrant
from peer.measures import height_error, vertex_error
from peer.newton_programs import Style3d, Vbd
from peer.pliant_program import Pliant, bench, load
from peer.results import Result, Side
from peer.search import Bar, Ladders, Trial

Peers = Sequence[tuple[Player, Sequence[Player]]]

SOLID_ERROR = 0.05
CLOTH_ERROR = 0.15  # Converged runs differ by up to 0.12, as their folds do.


def pliant_ladders(program: Path) -> Ladders:
    budgets = (4, 6, 8, 11, 16, 22, 32, 64)
    return [[Pliant(n, i, program) for i in budgets if n * i <= 128] for n in (1, 2, 3, 4, 8)]


def side(trial: Trial) -> Side:
    player = trial.player
    return Side(
        program=player.name,
        time=trial.cpu,
        setting=f"{player.substeps} x {player.iterations}",
        error=trial.error,
        stretch=trial.stretch,
        details={"settings": repr(player), "wall": trial.wall, "crossed_frames": trial.crossed},
    )


def result(name: str, unit: str, pliant: Side, peer: Side, target: float | None) -> Result:
    ratio = peer["time"] / pliant["time"]
    return Result(
        name=name, unit=unit, pliant=pliant, peer=peer, ratio=ratio, target=target, as_good=True, notes=[]
    )


def race(name: str, pliant: Entrant, peer: Entrant, bar: Bar, target: float) -> Result:
    """For cloth, Pliant must also stretch no more than the peer does."""
    mesh = pliant.clip.mesh
    theirs = peer.best(bar)
    our_bar = bar if mesh.is_solid else Bar(bar.error, theirs.stretch)
    ours = pliant.best(our_bar, bar)
    outcome = result(name, "s/s", side(ours), side(theirs), target)
    outcome["as_good"] = our_bar.is_met(ours)
    notes = outcome["notes"]
    notes.append(f"the converged runs differ by {pliant.error(mesh, peer.converged, pliant.converged):.1%}")
    if not bar.is_met(theirs):
        notes.append("no setting of the peer met the bar, so the ratio is a lower bound")
    if not bar.is_met(ours):
        notes.append("no setting of Pliant met the bar, so the ratio does not count")
    elif not our_bar.is_met(ours):
        notes.append("every setting of Pliant that met the bar stretches more, so the ratio does not count")
    elif our_bar != bar and (free := pliant.best(bar)).player != ours.player:
        notes.append(f"if Pliant may stretch {free.stretch:.1%}, the ratio is {theirs.cpu / free.cpu:.1f}x")
    if any(trial.wall > 1.1 * trial.cpu for trial in (ours, theirs)):
        notes.append("the machine was busy, so wall times were longer than these CPU times")
    return outcome


def sweep(program: Path) -> list[Result]:
    clip = load(program, "sweep")
    players: list[Player] = [Pliant(1, 2000, program), Vbd(1, 100)]
    rounds = [[player.play(clip).cpu for player in players] for _ in range(5)]
    ours, theirs = (
        Side(program=p.name, time=1e9 * median(times) / p.iterations / len(clip.mesh.cells), setting="")
        for p, times in zip(players, zip(*rounds, strict=True), strict=True)
    )
    return [result("One sweep", "ns/tet", ours, theirs, 50)]


def rods(program: Path) -> list[Result]:
    clip = load(program, "rods")
    pliant = Entrant(clip, vertex_error, Pliant(32, 50, program), pliant_ladders(program))
    ladder = [Vbd(n, i, interval=k, radius=0.005) for n, i, k in [(17, 2, 6), (12, 3, 4), (20, 2, 2)]]
    vbd = Entrant(clip, vertex_error, Vbd(32, 4, radius=0.006), [ladder])
    return [race("Twisted rods", pliant, vbd, Bar(SOLID_ERROR), 30)]


def cloth(program: Path, name: str, peers: Peers) -> list[Result]:
    """Each peer comes as its converged setting and its ladder; Newton's two solvers are first."""
    clip = load(program, name)
    pliant = Entrant(clip, height_error, Pliant(32, 30, program), pliant_ladders(program))
    entrants = (Entrant(clip, height_error, converged, [ladder]) for converged, ladder in peers)
    results = [race(f"Cloth {name}", pliant, peer, Bar(CLOTH_ERROR), 10) for peer in entrants]
    max(results[:2], key=lambda outcome: outcome["peer"]["time"])["target"] = None
    return results


def drape(program: Path) -> list[Result]:
    vbd = [
        Vbd(n, 1, contact_stiffness=3e3, interval=k, radius=radius)
        for n, k, radius in [(16, 2, 0.01), (24, 4, 0.008), (32, 2, 0.012)]
    ]
    style3d = [Style3d(n, 96, linear_iterations=4, untangle=True) for n in (4, 8)]
    blender = [Blender(3, 1, thickness=2), Blender(3, 2), Blender(5, 2), Blender(10, 2)]
    peers: Peers = [(Vbd(32, 5), vbd), (Style3d(16, 128), style3d), (Blender(60, 2), blender)]
    return cloth(program, "drape", peers)


def twist(program: Path) -> list[Result]:
    *vbd, converged_vbd = [
        Vbd(n, i, contact_stiffness=300, radius=0.008) for n, i in [(40, 1), (48, 1), (32, 4)]
    ]
    style3d = [Style3d(14, 14, linear_iterations=1), Style3d(16, 10), Style3d(32, 5)]
    style3d.append(Style3d(16, 12, untangle=True))
    blender = [
        Blender(2, 4, thickness=3),
        Blender(3, 5, thickness=2),
        Blender(5, 6, thickness=2),
        Blender(10, 5),
    ]
    peers: Peers = [(converged_vbd, vbd), (Style3d(32, 24), style3d), (Blender(40, 5), blender)]
    return cloth(program, "twist", peers)


def beam(program: Path) -> list[Result]:
    figures = bench(program, "calculix/cantilever")
    if "CalculiX" not in figures:
        raise RuntimeError("CalculiX's ccx is not on the PATH")
    ours = Side(program="Pliant", time=figures["Pliant"], setting=f"1 x {figures['iterations']:.0f}")
    outcome = result(
        "Static beam", "ms", ours, Side(program="CalculiX", time=figures["CalculiX"], setting=""), 100
    )
    outcome["notes"].append(f"wall times; the converged answers differ by {figures['difference']:.2f}%")
    return [outcome]
