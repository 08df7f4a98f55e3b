"""The mutants of `learner`, as Cosmic Ray's operators make them."""

import ast
from dataclasses import dataclass
from functools import cache, cached_property

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from tests.mutation.changed_copy import ROOT

SIGNATURE = ("parameters", "param")
AREAS = {
    "polynomial core": ["learner/polynomial/**/*.py"],
    "bounds": ["learner/paper/bounds.py", "learner/paper/budget.py", "learner/testers/bounds.py"],
    "paper's algorithms": ["learner/paper/*.py"],
    "testers": ["learner/testers/*.py"],
    "stop rule": ["learner/adaptive/stop.py"],
}


@cache
def source_of(file):
    return (ROOT / file).read_text(encoding="utf-8")


@dataclass(frozen=True)
class Mutant:
    area: str
    file: str
    line: int
    operator: str
    occurrence: int

    @cached_property
    def source(self):
        return mutate_code(source_of(self.file), get_operator(self.operator)(), self.occurrence)

    @property
    def change(self):
        """The first line that differs, before and after. It names the mutant wherever the line moves to."""
        before, after = (
            filter(None, map(str.strip, text.splitlines())) for text in (source_of(self.file), self.source)
        )
        return next((old, new) for old, new in zip(before, after, strict=False) if old != new)

    @property
    def function_line(self):
        """Where the outermost function around it begins, or None for code that runs on import."""
        for node in ast.walk(ast.parse(source_of(self.file))):
            if isinstance(node, ast.FunctionDef) and node.lineno <= self.line <= node.end_lineno:
                return min(each.lineno for each in [node, *node.decorator_list])
        return None


def _annotations(source):
    """The spans of type annotations, where a change cannot be a change in behaviour."""
    found = [getattr(node, field, None) for node in ast.walk(ast.parse(source)) for field in ("annotation", "returns")]
    return [((each.lineno, each.col_offset), (each.end_lineno, each.end_col_offset)) for each in found if each]


def all_mutants():
    areas = {}
    for area, patterns in AREAS.items():
        for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
            areas.setdefault(str(path.relative_to(ROOT)), area)
    operators = {name: get_operator(name)() for name in sorted(operator_names()) if not get_operator(name).arguments()}
    for file, area in areas.items():
        nodes, spans = list(ast_nodes(get_ast(source_of(file)))), _annotations(source_of(file))
        # Cosmic Ray takes the * and / of a signature for arithmetic.
        markers = {node.start_pos for node in nodes if node.type == "operator" and node.parent.type in SIGNATURE}
        for name, operator in operators.items():
            starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
            for occurrence, start in enumerate(starts):
                if start not in markers and not any(first <= start < last for first, last in spans):
                    yield Mutant(area, file, start[0], name, occurrence)
