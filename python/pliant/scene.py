"""Scenes: loaded, or built from the keys of a scene file."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from . import _core
from .body import Body, bodies_of
from .mesh import Mesh
from .toml_text import Overrides, assignments, document

_presets = cache(_core.presets)


@dataclass(frozen=True)
class _Recipe:
    """All that another process needs to make the same scene."""

    source: str = ""  # A preset or a file. Empty: `text`.
    text: str = ""
    files: Mapping[str, str] = field(default_factory=dict)  # The meshes beside `text`, by name.
    overrides: tuple[str, ...] = ()


class _Folder:
    """Holds these files for as long as a scene needs it."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="pliant-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)
        for name, text in files.items():
            (self.path / name).write_text(text)


def _with_mesh_file(body: object, stem: str, files: dict[str, str]) -> object:
    match body:
        case {"mesh": Mesh() as mesh, **others}:
            files.update({stem + extension: text for extension, text in mesh.files.items()})
            return {"mesh": stem + next(iter(mesh.files)), **others}
        case {"mesh": str() as path, **others}:
            return {"mesh": Path(path), **others}
    return body


class Scene:
    """A validated scene. It never changes, and can be pickled."""

    def __init__(self, *, body: Sequence[Mapping[str, object]], **keys: object) -> None:
        """Takes a scene file's keys, with dicts for its tables. A `mesh` is a path or a `Mesh`."""
        if isinstance(body, Mapping):
            raise _core.InputError("body must be a list of dicts, one for each body")
        files: dict[str, str] = {}
        bodies = [_with_mesh_file(each, f"body{number}", files) for number, each in enumerate(body, 1)]
        self._read(_Recipe(text=document({**keys, "body": bodies}), files=files))

    def _read(self, recipe: _Recipe, original: "Scene | None" = None) -> None:
        self._recipe = recipe
        self._original = original
        self._folder: _Folder | None = None
        if recipe.source:
            self._description = _core.load_scene(recipe.source, recipe.overrides)
            return
        if recipe.files:
            self._folder = original._folder if original else _Folder(recipe.files)
        path = (self._folder.path if self._folder else Path()) / "scene"
        self._description = _core.parse_scene(recipe.text, path, recipe.overrides)

    def __reduce__(self) -> tuple[object, ...]:
        return _scene_from, (self._recipe,)

    def changed(self, overrides: Overrides) -> "Scene":
        """A copy with these dotted keys set, as by `--set`."""
        added = (*self._recipe.overrides, *assignments(overrides))
        return _scene_from(replace(self._recipe, overrides=added), self._original or self)

    @cached_property
    def _model(self) -> _core.Model:
        lender = vars(self._original).get("_model") if self._original else None
        return _core.Model(self._description, lender)

    @property
    def name(self) -> str:
        return self._description.name

    @property
    def frames(self) -> int:
        return self._description.frames

    @property
    def bodies(self) -> dict[str, Body]:
        """By name. The meshes are made when first needed."""
        return bodies_of(self._model)

    @property
    def notes(self) -> list[str]:
        """What had to be repaired in the meshes."""
        return self._model.notes()

    @property
    def digest(self) -> str:
        """Of all that affects the motion, meshes included, wherever their files are."""
        return self._model.digest()

    def toml(self) -> str:
        """The text of a scene file in the current directory."""
        if self._recipe.files:
            raise _core.InputError(
                "a scene file cannot hold a Mesh; save the mesh, and name that file instead"
            )
        return self._description.text(Path.cwd())


def _scene_from(recipe: _Recipe, original: Scene | None = None) -> Scene:
    scene = Scene.__new__(Scene)
    scene._read(recipe, original)
    return scene


def load(scene: str | os.PathLike[str], overrides: Overrides | None = None) -> Scene:
    """A preset's name, a .toml file or a mesh file, with dotted keys set as by `--set`."""
    source = os.fspath(scene)
    if source not in _presets() and Path(source).exists():
        source = str(Path(source).absolute())
    return _scene_from(_Recipe(source=source, overrides=tuple(assignments(overrides or {}))))
