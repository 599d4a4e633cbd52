"""A batch's directory."""

import fcntl
import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from .._core import InputError
from ..scene import Scene
from .item import Arrays, Item

_FORMAT_VERSION = 1


@contextmanager
def _whole(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole or not at all. A draft that a killed run leaves is used again by the next."""
    draft = path.with_name(".draft")
    with draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _identity(scene: Scene, items: Sequence[Item]) -> dict[str, object]:
    digest = hashlib.sha256()
    for item in items:
        digest.update(item.toml().encode() + b"\0")
    return {
        "format": _FORMAT_VERSION,
        "scene": f"{scene.digest}-{scene.frames}",
        "item list": f"{digest.hexdigest()}-{len(items)}",
    }


class Store:
    """Only the process that leads the batch writes here."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def result(self, index: int) -> Path:
        return self._directory / f"{index:06}.npz"

    def _failure(self, index: int) -> Path:
        return self.result(index).with_suffix(".failed")

    def save(self, index: int, arrays: Arrays) -> None:
        with _whole(self.result(index)) as file:
            np.savez(file, **arrays)  # type: ignore[arg-type]  # No key is called allow_pickle.
        self._failure(index).unlink(missing_ok=True)

    def save_failure(self, index: int, reason: str) -> None:
        with _whole(self._failure(index)) as file:
            file.write(f"{reason}\n".encode())

    def claim(self, scene: Scene, items: Sequence[Item]) -> None:
        """Raises InputError if it holds another batch's results."""
        identity = _identity(scene, items)
        manifest = self._directory / "batch.json"
        if manifest.exists() and b'"item list"' not in manifest.read_bytes():
            raise InputError(f"{manifest} is damaged, or is not a batch's; choose another directory")
        if not any(self._directory.glob("*.npz")):
            for stale in self._directory.glob("[0-9]" * 6 + ".failed"):
                stale.unlink()
            with _whole(manifest) as file:
                file.write(json.dumps(identity, indent=2).encode())
        remedy = "choose another directory, or empty this one"
        try:
            found = dict(json.loads(manifest.read_bytes()))
        except (FileNotFoundError, TypeError, ValueError) as error:
            raise InputError(f"{manifest} is missing or damaged, beside NPZ files; {remedy}") from error
        for key, value in identity.items():
            if found.get(key) != value:
                raise InputError(f"{self._directory} holds results of another {key}; {remedy}")


@contextmanager
def open_store(directory: Path, scene: Scene, items: Sequence[Item]) -> Iterator[Store]:
    """Keeps other runs out of the directory. The lock ends with the process, however that ends."""
    directory.mkdir(parents=True, exist_ok=True)
    with (directory / ".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise InputError(f"another batch is writing to {directory}; wait for it to end") from error
        store = Store(directory)
        store.claim(scene, items)
        yield store
