"""One run of a procedure: the target, what is promised of it, and the seed."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any

from learner import Oracle, Polynomial, Source


@dataclass(frozen=True, kw_only=True)
class Instance:
    """A statement whose first argument has this type gets the case's values for these names in one piece."""

    f: Polynomial
    n: int
    degree: int
    sparsity: int
    epsilon: float
    delta: float
    seed: int

    @classmethod
    def of(cls, f: Polynomial, **given: Any) -> "Instance":
        """What is not given is promised tightly, or has its usual value."""
        tight = {"n": max(f.variables, default=0) + 1, "degree": max(f.degree, 0), "sparsity": max(f.sparsity, 1)}
        return cls(f=f, **{**tight, "epsilon": 1 / 4, "delta": 1 / 3, "seed": 0, **given})

    def box(self) -> Oracle:
        return Oracle.of(self.f, self.n)

    def asked(self, *names: str, source: Source | None = None) -> dict[str, Any]:
        """Keywords for a procedure: these values, and a source that starts from the seed."""
        return {**{name: getattr(self, name) for name in names}, "source": source or Source(self.seed)}


def spread(statement: Callable[..., Any]) -> Callable[..., Any]:
    """The statement with the fields of its `Instance` as arguments, so that a case stays flat data that replays."""
    signature = inspect.signature(statement)
    declared = list(signature.parameters.values())
    if not declared or declared[0].annotation not in (Instance, "Instance"):
        return statement
    names = [field.name for field in fields(Instance) if field.name not in signature.parameters]

    @wraps(statement)
    def flat(**case: Any) -> Any:
        return statement(Instance.of(**{name: case.pop(name) for name in names if name in case}), **case)

    f, *optional = (inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names)
    parameters = [f, *declared[1:], *(each.replace(default=None) for each in optional)]
    parameters.sort(key=lambda each: (each.kind, each.default is not each.empty))
    flat.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return flat
