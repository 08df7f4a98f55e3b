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
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_OUR_PACKAGES = ("learner", "specs", "proofs_check")
_OUR_ROOT = Path(__file__).resolve().parent.parent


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


def load_file(path: str | Path) -> ModuleType:
    """Import a file, which may import its neighbours as it could if Python ran it."""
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
    with _importing(str(path), file.parent, named=file):
        loader.exec_module(module)
    return module


def _load_module(name: str) -> ModuleType:
    try:
        with _importing(name, Path.cwd()):
            return importlib.import_module(name)
    except UserCodeError as error:
        cause = error.__cause__
        if isinstance(cause, ModuleNotFoundError) and f"{name}.".startswith(f"{cause.name}."):
            raise ValueError(f"there is no module {name}") from None
        raise


@contextmanager
def _importing(label: str, folder: Path, named: Path | None = None) -> Iterator[None]:
    theirs = [name for name in _OUR_PACKAGES if _has_own(folder, name, named)]
    ours = _unload(theirs)
    sys.path.insert(0, str(folder))
    try:
        yield
    except (Exception, SystemExit) as error:
        raise UserCodeError(f"importing {label} raised {error!r}") from error
    finally:
        # Last on the path, the folder serves their late imports and cannot shadow ours.
        sys.path.remove(str(folder))
        sys.path.append(str(folder))
        _unload(theirs)
        sys.modules.update(ours)


def _has_own(folder: Path, name: str, named: Path | None) -> bool:
    found = PathFinder.find_spec(name, [str(folder)])
    return found is not None and folder != _OUR_ROOT and found.origin != str(named)


def _unload(packages: list[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in packages}
