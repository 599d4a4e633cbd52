"""Draws the figures of bench/peers.py, and those of `pliant bench paper` on a GPU, as one chart."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

from peer import environment
from peer.results import Result

# Steps a second in Shen et al. 2024 (PNCG) and Lan et al. 2024 (PD cloth), and the GPU that each used.
PAPERS = {
    "RTX 4090": {
        "drag": 40.1,
        "letters-8": 46.6,
        "letters-48": 32.2,
        "noodles": 27.6,
        "squeeze": 28.9,
        "twist-mat": 7.4,
        "twist-rods": 10.2,
    },
    "RTX 3090": {
        "cloth-twist": 12.4,
        "knot": 11.8,
        "teapots": 16.6,
        "bridge": 7.0,
        "blender": 5.2,
        "ship": 7.2,
        "skirt": 4.8,
    },
}
BLUE, GREY = "#2b6cb0", "#777777"


class Row(NamedTuple):
    label: str
    ratio: float
    target: float | None = None
    counts: bool = True


def peer_rows(results: list[Result]) -> list[Row]:
    return [
        Row(f"{r['name']}, {r['peer']['program']}", r["ratio"], r["target"], r["as_good"])
        for r in results
        if r["target"] is not None
    ]


def paper_rows(benchmarks: dict[str, Any]) -> list[Row]:
    return [
        Row(f"{preset}, {gpu}", benchmarks[f"paper/{preset}"]["rate"]["value"] / rate)
        for gpu, rates in PAPERS.items()
        for preset, rate in rates.items()
        if f"paper/{preset}" in benchmarks
    ]


def draw_panel(axes: Any, title: str, rows: list[Row]) -> None:
    """Each bar starts at a ratio of 1, so one that points left is a loss."""
    for y, row in enumerate(rows):
        style = {"color": BLUE} if row.counts else {"color": "white", "edgecolor": BLUE, "hatch": "///"}
        axes.barh(y, row.ratio - 1, left=1, height=0.65, **style)
        text = f"{row.ratio:.0f}" if row.ratio >= 10 else f"{row.ratio:.2g}"
        text += "\N{MULTIPLICATION SIGN}" + ("" if row.counts else ", not as good")
        axes.text(1.01, y, text, transform=axes.get_yaxis_transform(), va="center")
        if row.target:
            axes.plot(row.target, y, "k|", markersize=15, markeredgewidth=2)
    axes.set_title(title, loc="left", fontsize="medium", fontweight="bold")
    axes.set_yticks(range(len(rows)), [row.label for row in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.axvline(1, color=GREY, linewidth=1)
    axes.grid(axis="x", color="#e4e4e4")
    axes.set_axisbelow(True)
    axes.tick_params(which="both", length=0)
    axes.spines[:].set_visible(False)


def draw(panels: dict[str, list[Row]], file: Path) -> None:
    from matplotlib import pyplot, ticker  # Only the virtual environment has it.

    pyplot.rcParams["svg.hashsalt"] = "pliant"  # So that the same figures give the same file.
    heights = [len(rows) for rows in panels.values()]
    size = (8, 0.27 * sum(heights) + 0.4 * len(panels) + 0.5)
    figure, grid = pyplot.subplots(
        len(panels), sharex=True, squeeze=False, figsize=size, height_ratios=heights, layout="constrained"
    )
    for axes, (title, rows) in zip(grid.flat, panels.items(), strict=True):
        draw_panel(axes, title, rows)
    ratios = [ratio for rows in panels.values() for row in rows for ratio in (row.ratio, row.target or 1)]
    axes.set(xscale="log", xlim=(min(1, *ratios) / 1.1, max(2, *ratios) * 1.3))
    axes.set_xlabel("Pliant's speed over the other's")
    axes.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_locator(ticker.NullLocator())
    figure.savefig(file, metadata={"Date": None})


def read_panels(peers_file: Path, paper_file: Path | None) -> dict[str, list[Row]]:
    peers = json.loads(peers_file.read_text())
    title = f"Against peers, on one {peers['processor']} thread; | is the target"
    panels = {title: peer_rows(peers["results"])}
    if paper_file:
        paper = json.loads(paper_file.read_text())
        rows = paper_rows(paper["benchmarks"])
        if not rows:
            raise RuntimeError(f"{paper_file} has no figures of `pliant bench paper`")
        panels[f"Against the papers' steps/s, on {paper['device_name']}"] = rows
    return panels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path, help="the JSON of bench/peers.py")
    parser.add_argument("paper", type=Path, nargs="?", help="the JSON of `pliant bench paper`")
    parser.add_argument(
        "--out", type=Path, default=environment.ROOT / "docs/images/speed.svg", help="%(default)s"
    )
    arguments = parser.parse_args()
    try:
        panels = read_panels(arguments.peers, arguments.paper)
    except (KeyError, TypeError, ValueError) as error:
        parser.error(f"a file is not the JSON that it should be: {error!r}")
    environment.enter("python")
    draw(panels, arguments.out)


if __name__ == "__main__":
    try:
        main()
    except (OSError, RuntimeError) as error:
        sys.exit(f"chart.py: {error}")
