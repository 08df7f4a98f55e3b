"""Loading the user's own Python: FILE.py:FUNCTION or MODULE:FUNCTION.

The user's folder may have a `learner.py` or a `specs/` of its own. While their code is being imported, those
names mean their files; before and after, they mean ours.
"""

import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_OUR_PACKAGES = ("learner", "specs", "proofs_check")
_OUR_ROOT = Path(__file__).resolve().parents[2]


class UserCodeError(Exception):
    """The user's file raised while it was being imported. What it raised is the `__cause__`."""


def load_function(spec: str) -> Callable[..., Any]:
    """The function that FILE.py:FUNCTION or MODULE:FUNCTION names. A ValueError says what is missing."""
    function = load_object(spec)
    if not callable(function):
        raise ValueError(f"{spec} is not a function")
    return function  # type: ignore[no-any-return]


def load_object(spec: str) -> Any:
    place, _, name = spec.rpartition(":")
    if not place or not name:
        raise ValueError(f"expected FILE.py:FUNCTION or MODULE:FUNCTION, not {spec!r}")
    module = load_file(place) if place.endswith(".py") or "/" in place else _load_module(place)
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        raise ValueError(f"{place} has no function {name!r}") from None


def load_file(path: str | Path, *, ours_first: bool = False) -> ModuleType:
    """Import a file, which may import its neighbours as it could if Python ran it.

    With `ours_first`, for a file written against this library, no neighbour hides one of our packages.
    """
    file = Path(path).expanduser().resolve()
    if not file.is_file():
        raise ValueError(f"there is no file {path}")
    # Under its own name, a neighbour that imports it back gets this very module.
    taken = file.stem in sys.modules or file.stem in _OUR_PACKAGES or file.stem in sys.stdlib_module_names
    name = f"_user_{file.stem}" if taken else file.stem
    loader = SourceFileLoader(name, str(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    theirs = [] if ours_first else [name for name in _OUR_PACKAGES if _has_own(file.parent, name, file)]
    with _importing(str(path), file.parent, theirs, first=not ours_first):
        # Cached bytecode would hide an edit that keeps the file's size and is made within a second of the last.
        exec(loader.source_to_code(file.read_bytes(), str(file)), vars(module))
    return module


def _load_module(name: str) -> ModuleType:
    """A module in the current folder, or else an installed one."""
    folder, parts = Path.cwd(), name.split(".")
    place = folder.joinpath(*parts)
    file = Path(f"{place}.py")
    if file.is_file() and len(parts) == 1:
        return load_file(file.name)
    local = file.is_file() or (place / "__init__.py").is_file()
    theirs = [package for package in _OUR_PACKAGES if local and _has_own(folder, package)]
    if file.is_file() and parts[0] in _OUR_PACKAGES and not (folder / parts[0] / "__init__.py").is_file():
        return load_file(file)  # a folder with no __init__.py would lose to our package of that name
    try:
        with _importing(name, folder, theirs, first=local):
            return importlib.import_module(name)
    except UserCodeError as error:
        cause = error.__cause__
        if isinstance(cause, ModuleNotFoundError) and f"{name}.".startswith(f"{cause.name}."):
            raise ValueError(f"there is no module {name}") from None
        raise


@contextmanager
def _importing(label: str, folder: Path, theirs: list[str], *, first: bool) -> Iterator[None]:
    # Last on the path, the folder serves their late imports too and cannot hide our packages.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    if first:
        sys.path.insert(0, str(folder))
    ours = _unload(theirs)
    try:
        yield
    except (Exception, SystemExit) as error:
        raise UserCodeError(f"importing {label} raised {error!r}") from error
    finally:
        if first:
            sys.path.remove(str(folder))
        _unload(theirs)
        sys.modules.update(ours)


def _has_own(folder: Path, package: str, but: Path | None = None) -> bool:
    files = (folder / f"{package}.py", folder / package / "__init__.py")
    return folder != _OUR_ROOT and any(file != but and file.is_file() for file in files)


def _unload(packages: list[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in packages}
