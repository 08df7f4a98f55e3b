"""A counterexample as data. A seed would not do: Hypothesis draws other examples when any imported code changes."""

import json
from fractions import Fraction
from typing import Any

from learner import Polynomial
from specs.verdicts import Case


def encode(case: Case) -> str:
    def tagged(value: object) -> dict[str, str]:
        return {"polynomial" if isinstance(value, Polynomial) else "fraction": str(value)}

    return json.dumps(dict(case), default=tagged, separators=(",", ":"))


def decode(text: str) -> Case:
    def restored(value: Any) -> Any:
        match value:
            case {"polynomial": str(polynomial)}:
                return Polynomial.parse(polynomial)
            case {"fraction": str(fraction)}:
                return Fraction(fraction)
            case list():
                return tuple(map(restored, value))
        return value

    try:
        return {name: restored(value) for name, value in dict(json.loads(text)).items()}
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise ValueError(f"--replay takes a case as a failed run prints it: {error}") from None


def describe(case: Case) -> str:
    def shown(value: object) -> str:
        return f"({', '.join(map(shown, value))})" if isinstance(value, tuple) else str(value)

    return ", ".join(f"{name} = {shown(value)}" for name, value in case.items())
