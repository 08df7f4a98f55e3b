"""The keywords of a run, checked once. `learn` says what each means."""

import os
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, Self

from learner.arguments import MAX_N, optional_number, probability, whole_number

EPSILON = 0.001
DELTA = 0.01
MAX_QUERIES = 10**8


@dataclass(frozen=True)
class Settings:
    algorithm: str = "adaptive"
    sparsity: int | None = None
    degree: int | None = None
    epsilon: float | None = None
    delta: float = DELTA
    noise: float = 0.0
    output: tuple[int, ...] | None = None
    outputs: int | None = None
    seed: int | None = None
    max_queries: int = MAX_QUERIES
    round_cost: int = 0
    jobs: int = 1
    log: Path | None = None
    trust_answers: bool = False
    progress: bool = True

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """The settings among a function's arguments. A ValueError names any that is bad."""
        return cls(**{name: check(name, arguments[name]) for name, check in _CHECKS.items() if name in arguments})


def _epsilon(name: str, value: object) -> float | None:
    if value is None:
        return None
    return 0 if value == 0 and not isinstance(value, bool) else probability(name, value)


def _noise(name: str, value: object) -> float:
    if value is None or value == 0:
        return 0.0
    if not (isinstance(value, Real) and 0 < float(value) < 0.5):
        raise ValueError(f"{name} must be a number from 0 to below 1/2, not {reprlib.repr(value)}")
    return probability(name, value)


def _output(name: str, value: object) -> tuple[int, ...] | None:
    if value is None:
        return None
    listed = value if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]
    chosen = tuple(whole_number(name, each, 0) for each in listed)
    if not chosen or len(set(chosen)) < len(chosen):
        raise ValueError(f"{name} must name at least one output, and none twice, not {reprlib.repr(value)}")
    return chosen


def _round_cost(name: str, value: object) -> int:
    # It is often a measured ratio.
    return whole_number(name, round(value) if isinstance(value, float) and 0 <= value < 1e18 else value, 0, 10**18)


def _jobs(name: str, value: object) -> int:
    return -1 if value == -1 else whole_number(name, value, 1, 4096)


def _log(name: str, value: object) -> Path | None:
    if not isinstance(value, str | os.PathLike | None):
        raise ValueError(f"{name} must be the path of a file, not {reprlib.repr(value)}")
    return None if value is None else Path(value)


def _flag(name: str, value: object) -> bool:
    if value not in (False, True):  # the text "no" would count as true
        raise ValueError(f"{name} must be True or False, not {reprlib.repr(value)}")
    return bool(value)


_CHECKS: dict[str, Any] = {
    "algorithm": lambda _, value: value,
    "sparsity": lambda name, value: optional_number(name, value, 1),
    "degree": lambda name, value: optional_number(name, value, 0),
    "epsilon": _epsilon,
    "delta": probability,
    "noise": _noise,
    "output": _output,
    "outputs": lambda name, value: optional_number(name, value, 1, MAX_N),
    "seed": lambda name, value: optional_number(name, value, 0),
    "max_queries": lambda name, value: whole_number(name, value, 0),
    "round_cost": _round_cost,
    "jobs": _jobs,
    "log": _log,
    "trust_answers": _flag,
    "progress": lambda _, value: bool(value),
}
