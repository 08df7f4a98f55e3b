"""Checks of the caller's arguments. Each raises a ValueError that names the argument."""

import reprlib
from decimal import Decimal
from numbers import Integral, Real

MAX_N = 10**7
# Algorithms divide δ and ε among their steps, and the shares must not round to 0.
LEAST_PROBABILITY = 1e-300


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    # 1e6 is how people write a budget.
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if whole and not isinstance(value, bool):
        number: int = int(value)  # type: ignore[call-overload]
        if least <= number and (most is None or number <= most):
            return number
    allowed = f"at least {least}" if most is None else f"from {least} to {most:,}"
    raise ValueError(f"{name} must be a whole number, {allowed}, not {reprlib.repr(value)}")


def optional_number(name: str, value: object, least: int, most: int | None = None) -> int | None:
    return None if value is None else whole_number(name, value, least, most)


def probability(name: str, value: object) -> float:
    if not (isinstance(value, Real | Decimal) and 0 < float(value) < 1):
        raise ValueError(f"{name} must be a number strictly between 0 and 1, not {reprlib.repr(value)}")
    if float(value) < LEAST_PROBABILITY:
        raise ValueError(f"{name} must be at least {LEAST_PROBABILITY}, not {reprlib.repr(value)}")
    return float(value)
