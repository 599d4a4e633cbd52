"""A comparison's outcome, as the JSON file holds it, and the table of them."""

from typing import Any, NotRequired, TypedDict


class Side(TypedDict):
    program: str
    time: float
    setting: str  # Substeps and iterations.
    error: NotRequired[float]
    stretch: NotRequired[float]
    details: NotRequired[dict[str, Any]]


class Result(TypedDict):
    name: str
    unit: str  # Of both times.
    pliant: Side
    peer: Side
    ratio: float
    target: float | None  # None for the slower of Newton's solvers.
    as_good: bool  # Whether Pliant's result meets the bar. If not, the ratio does not count.
    notes: list[str]


def verdict(result: Result) -> str:
    if result["target"] is None:
        return ""
    is_met = result["as_good"] and result["ratio"] >= result["target"]
    return f"{result['target']:g}x, {'met' if is_met else 'missed'}"


def cells(side: Side, unit: str) -> list[str]:
    shares = [
        f"{share:.1%}" if share is not None else "" for share in (side.get("error"), side.get("stretch"))
    ]
    time = float(f"{side['time']:.3g}")
    return [side["program"], side["setting"], f"{time:g} {unit}", *shares]


def table(results: list[Result]) -> str:
    """In Markdown, with the notes below it."""
    rows = [["Comparison", "Program", "Setting", "Time", "Error", "Stretch", "Ratio", "Target"]]
    for result in results:
        rows.append([result["name"], *cells(result["peer"], result["unit"]), "", ""])
        rows.append(
            ["", *cells(result["pliant"], result["unit"]), f"{result['ratio']:.1f}x", verdict(result)]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows]
    notes = [f"- {r['name']}, {r['peer']['program']}: {note}" for r in results for note in r["notes"]]
    return "\n".join([*lines, "", *notes]).strip()
