"""Hands a batch's items to an executor, and saves what comes back."""

import os
import traceback
from collections.abc import Iterable
from concurrent.futures import Executor, Future, as_completed
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from ..scene import Scene
from ..simulation import Device
from .item import Arrays, Item, simulate
from .store import open_store
from .workers import Workers


@dataclass(frozen=True)
class Outcome:
    """Each by the item's index."""

    files: dict[int, Path]
    """Those of earlier runs too."""
    failures: dict[int, str]
    """Why there is no file."""


def _cancel(futures: Iterable[Future[Arrays]]) -> None:
    for future in futures:
        future.cancel()


def run(
    scene: Scene,
    items: Iterable[Item],
    directory: str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    device: Device = "cpu",
    threads: int = 1,
    progress: bool = True,
) -> Outcome:
    """Simulates the scene's `frames` for each item that has no file in `directory` yet.

    `executor` is by default `Workers()`. `device` and `threads` are each item's.
    """
    items = list(items)
    failures: dict[int, str] = {}
    with ExitStack() as stack:
        store = stack.enter_context(open_store(Path(directory), scene, items))
        missing = [index for index in range(len(items)) if not store.result(index).exists()]
        done = len(items) - len(missing)
        bar = stack.enter_context(tqdm(total=len(items), initial=done, unit="item", disable=not progress))
        executor = executor or stack.enter_context(Workers())
        pending: dict[Future[Arrays], int] = {}
        stack.callback(_cancel, pending)
        digest = scene.digest
        for index in missing:
            pending[executor.submit(simulate, scene, digest, items[index], device, threads)] = index

        for future in as_completed(pending):
            index = pending.pop(future)  # Its arrays are then freed.
            try:
                arrays = future.result()
            except Exception as error:  # Whatever fails one item must not end the others.
                failures[index] = "".join(traceback.format_exception_only(error)).strip()
                store.save_failure(index, failures[index])
                bar.set_postfix(failed=len(failures))
            else:
                store.save(index, arrays)
            bar.update()
    files = {index: store.result(index) for index in range(len(items)) if index not in failures}
    return Outcome(files, dict(sorted(failures.items())))
