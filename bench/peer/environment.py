"""Installs what the scripts need, and restarts them in a virtual environment that has it."""

import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / "build/peers"


def install(*command: str | Path) -> None:
    if subprocess.run(command, stdout=sys.stderr).returncode != 0:
        raise RuntimeError(f"this failed: {' '.join(map(str, command))}")


def enter(*groups: str) -> None:
    """Returns only in the virtual environment. The groups are those of scripts/packages.txt."""
    install(ROOT / "scripts/install-packages", *groups)
    python = VENV / "bin/python"
    wanted, installed = Path(__file__).with_name("requirements.txt"), VENV / "requirements.txt"
    if not installed.exists() or installed.read_text() != wanted.read_text():
        print(f"Installing {wanted} in {VENV}", file=sys.stderr)
        install(sys.executable, "-m", "venv", VENV)
        install(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", wanted)
        installed.write_text(wanted.read_text())
    # Idle threads of NumPy's would count as a peer's CPU time.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if Path(sys.prefix).resolve() != VENV.resolve():
        os.execv(python, [str(python), *sys.argv])


def first_match(pattern: str, *command: str) -> str:
    found = re.search(pattern, subprocess.run(command, capture_output=True, text=True).stdout)
    return found[1] if found else "(unknown)"


def describe() -> dict[str, Any]:
    """The processor, and the peers' versions."""
    peers = [
        f"Newton {version('newton')}",
        f"Warp {version('warp-lang')}",
        "Blender " + first_match(r"Blender (\S+)", "blender", "--version"),
        "CalculiX " + first_match(r"Version (\S+)", "ccx", "-v"),
    ]
    return {"processor": first_match(r"Model name: +(.+)", "lscpu"), "peers": peers}
