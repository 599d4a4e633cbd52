"""Installs NVIDIA Newton, Blender and CalculiX, and runs them beside Pliant on the same scenes.

Every program has one thread, as Newton has no more on a CPU. Each trial goes to standard error, and the table
to standard output. Settings are substeps x iterations, and s/s is CPU seconds for a simulated second.
"""

import argparse
import json
import sys
from pathlib import Path

from peer import environment
from peer.results import Result, table

NAMES = ("sweep", "rods", "drape", "twist", "beam")


def parse_arguments() -> argparse.Namespace:
    build = environment.ROOT / "build"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help=f"part of a name: {', '.join(NAMES)}")
    parser.add_argument("--program", type=Path, default=build / "release/bin/pliant", help="%(default)s")
    parser.add_argument("--json", type=Path, default=build / "peers.json", help="%(default)s")
    arguments = parser.parse_args()
    if not any(arguments.filter in name for name in NAMES):
        parser.error(f'no comparison has "{arguments.filter}" in its name; they are {", ".join(NAMES)}')
    if not arguments.program.is_file():
        parser.error(f"{arguments.program} does not exist: build Pliant, or give --program")
    if arguments.json.is_dir():
        parser.error(f"{arguments.json} is a folder")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    arguments.json.parent.mkdir(parents=True, exist_ok=True)
    environment.enter("peers")
    from peer import comparisons  # Only the virtual environment has what it imports.

    results: list[Result] = []
    machine = environment.describe()
    for name in NAMES:
        if arguments.filter in name:
            results += getattr(comparisons, name)(arguments.program.resolve())
            # So far, in case of Ctrl-C.
            arguments.json.write_text(json.dumps({**machine, "results": results}, indent=2) + "\n")
    print(f"One thread of {machine['processor']}; {', '.join(machine['peers'])}\n\n{table(results)}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, RuntimeError) as error:
        sys.exit(f"peers.py: {error}")
