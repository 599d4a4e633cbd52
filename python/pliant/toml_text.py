"""Python values as TOML, so that the engine's own reader judges every key."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

import numpy as np

from ._core import InputError

Overrides: TypeAlias = Mapping[str, object]


def _entries(table: Mapping[str, object]) -> list[str]:
    return [f"{_text(key, key)} = {_text(value, key)}" for key, value in table.items()]


def _text(value: object, key: str) -> str:
    match value:
        case np.ndarray() | np.generic():
            return _text(value.tolist(), key)
        case os.PathLike():
            return _text(str(Path(value).absolute()), key)
        case bool() | str():
            return json.dumps(value, ensure_ascii=False)
        case int() | float():
            return repr(value)
        case Mapping():
            return "{ " + ", ".join(_entries(value)) + " }"
        case list() | tuple():
            return "[" + ", ".join(_text(item, key) for item in value) + "]"
    raise InputError(f"{key} is a {type(value).__name__}; give a number, text, a list or a dict")


def document(table: Mapping[str, object]) -> str:
    return "\n".join(_entries(table))


def assignments(overrides: Overrides) -> list[str]:
    """As `--set` takes them."""
    return [f"{key}={_text(value, key)}" for key, value in overrides.items()]
