"""Checks arguments, and turns the extension's bytes into arrays."""

from collections.abc import Collection
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import InputError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int32]


def points_from(data: bytearray) -> Floats:
    return np.frombuffer(data, np.float64).reshape(-1, 3)


def indices_from(data: bytearray) -> Indices:
    return np.frombuffer(data, np.int32)


def finite(values: ArrayLike, shape: tuple[int | None, ...], what: str) -> Floats:
    """A copy of `values`. None in `shape` stands for any length."""
    array = np.array(values, np.float64, order="C")
    if array.ndim != len(shape) or any(
        due not in (None, size) for due, size in zip(shape, array.shape, strict=True)
    ):
        raise InputError(f"{what} must have the shape {str(shape).replace('None', 'n')}, not {array.shape}")
    if not np.isfinite(array).all():
        raise InputError(f"{what} must be finite, but there is a NaN or an infinity")
    return array


def triple(values: ArrayLike, what: str) -> list[float]:
    return [float(value) for value in finite(values, (3,), what)]


def index_of(name: str, names: Collection[str], noun: str) -> int:
    if name not in names:
        raise InputError(f'no {noun} is called "{name}"; there are: {", ".join(names) or "none"}')
    return list(names).index(name)
