"""A second copy of `learner` in which large numbers are small, so that small cases go past all of them."""

import ast
import inspect
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from specs import verdicts
from specs.support.numbers import imported_by, is_constant, numbers_under, tree_of

SMALL = 64
LARGE = 256
_UNREACHABLE = 2**62  # no count of anything comes to this


class Cutoff(NamedTuple):
    """A number that only a large size, or a tiny chance, gets past."""

    module: ModuleType
    node: ast.expr
    value: Any

    def __str__(self) -> str:
        return f"{ast.unparse(self.node)} in {self.module.__name__.replace('.', '/')}.py:{self.node.lineno}"

    @property
    def shrunk(self) -> str:
        """As source. A mask stays a mask, and a sign or a type is kept."""
        size, kind = abs(self.value), type(self.value)
        if not _is_far(size):
            return str(SMALL.bit_length() - 1)  # an exponent
        is_mask = kind is int and not size & size + 1
        small = Fraction(1, SMALL) if size < 1 else SMALL - is_mask
        return repr(kind(small if self.value > 0 else -small))


def cutoffs_in(module: ModuleType) -> Iterator[Cutoff]:
    """The module's own constants are taken where they are defined. Those of other modules are taken where they are
    used, since at home they may be left as they are, for a reason that does not hold here.
    """
    exponents = set(_caps_on_exponents(tree := tree_of(module)))
    for value, node in numbers_under(tree, module):
        names = (each for each in ast.walk(node) if is_constant(each, module))
        far = [Cutoff(module, at, size) for name in names for size, at in numbers_under(name, module) if _is_far(size)]
        borrowed = [each for each in far if isinstance(each.node, ast.Attribute) or _is_imported(each)]
        is_exponent = node in exponents and isinstance(value, int) and 0 < value < LARGE and _is_far(2**value)
        # 10 * LIMIT is a number of its own, but LIMIT + 1 must stay one more than LIMIT.
        is_apart = far == borrowed and not any(abs(value - each.value) < abs(each.value) / 2 for each in far)
        yield from [Cutoff(module, node, value)] if (is_exponent or _is_far(value)) and is_apart else borrowed


def _is_imported(name: Cutoff) -> bool:
    return ast.unparse(name.node) in imported_by(name.module)


def _caps_on_exponents(tree: ast.AST) -> Iterator[ast.expr]:
    """Such as the 24 in 1 << min(n, 24)."""
    for power in ast.walk(tree):
        if isinstance(power, ast.BinOp) and isinstance(power.op, ast.LShift | ast.Pow):
            for call in ast.walk(power.right):
                if isinstance(call, ast.Call) and ast.unparse(call.func) == "min":
                    yield from call.args


def _is_far(value: Any) -> bool:
    is_number = isinstance(value, int | float | Fraction)
    return is_number and (LARGE <= abs(value) < _UNREACHABLE or 0 < abs(value) <= 1 / LARGE)


class ScaleModel:
    """`learner` with these cutoffs shrunk, and a copy of `specs` that is about it."""

    def __init__(self, cutoffs: Collection[Cutoff]) -> None:
        self._modules = {verdicts.__name__: verdicts}  # what it raises must be the gate's own
        self._sources: dict[str, str] = {}
        for module in {each.module for each in cutoffs}:
            lines = inspect.getsource(module).encode().splitlines(keepends=True)
            own = (each for each in cutoffs if each.module is module)
            for each in sorted(own, key=lambda each: (-each.node.lineno, -each.node.col_offset)):
                first, last = each.node.lineno - 1, (each.node.end_lineno or 0) - 1
                before, after = lines[first][: each.node.col_offset], lines[last][each.node.end_col_offset :]
                lines[first : last + 1] = [b"%b(%b)%b" % (before, each.shrunk.encode(), after)]
            self._sources[module.__name__] = b"".join(lines).decode()

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name not in self._sources or not (spec := PathFinder.find_spec(name, path)):
            return None
        spec.loader = _FromText(name, spec.origin or "", self._sources[name])
        return spec

    @contextmanager
    def imported(self) -> Iterator[None]:
        """Inside, an import gives the model's module. Outside, nothing has changed."""
        real = _take_out()
        sys.modules.update(self._modules)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._modules = _take_out()
            sys.modules.update(real)


class _FromText(SourceFileLoader):
    """It neither reads nor writes the cached bytecode, which is the real module's."""

    def __init__(self, name: str, path: str, source: str) -> None:
        super().__init__(name, path)
        self._source = source

    def get_code(self, _: str) -> CodeType:
        return compile(self._source, self.path, "exec", dont_inherit=True)


def _take_out() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in ("learner", "specs")}
