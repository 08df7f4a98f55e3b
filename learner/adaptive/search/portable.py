"""Logarithms and powers that come out the same on every machine, so that one seed asks the same queries.

Those of NumPy and of the C library differ in the last place between processors, and that decides ties. IEEE 754
fixes the results of +, −, ×, / and the square root, so a search computes with nothing else. Nor does it use a
matrix product, whose order of summing varies, unless the terms are whole numbers.
"""

import math
from functools import reduce

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LN2 = 0.6931471805599453
_ROOT_HALF = math.sqrt(0.5)
_STEP_BITS = 12
_STEP = reduce(lambda root, _: math.sqrt(root), range(_STEP_BITS), 2.0)
_POWERS = np.multiply.accumulate(np.full(1 << _STEP_BITS, _STEP)) / _STEP


def log(x: float) -> float:
    """The natural logarithm of x > 0, to seven digits."""
    exponent = math.frexp(x * _ROOT_HALF)[1]
    fraction = math.ldexp(x, -exponent)
    z = (fraction - 1) / (fraction + 1)
    square = z * z
    return exponent * LN2 + z * (2 + square * (2 / 3 + square * (2 / 5 + square * (2 / 7))))


def exp(x: float) -> float:
    """e^x, to six digits."""
    exponent = round(x / LN2)
    r = x - exponent * LN2
    return math.ldexp(1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r / 720))))), exponent)


def power(base: float, exponent: float) -> float:
    """A positive power of a base that is not negative."""
    return exp(exponent * log(base)) if base else 0.0


def logs(x: Floats) -> Floats:
    """`log` of each entry, to three digits."""
    exponents = np.frexp(x * _ROOT_HALF)[1]
    fractions = np.ldexp(x, -exponents)
    z = (fractions - 1) / (fractions + 1)
    result: Floats = exponents * LN2 + z * (2 + z * z * 0.676)
    return result


def exps(x: Floats) -> Floats:
    """`exp` of each entry, to three digits."""
    steps = (np.maximum(x, -800.0) * ((1 << _STEP_BITS) / LN2)).astype(np.int32)
    result: Floats = np.ldexp(_POWERS[steps & len(_POWERS) - 1], steps >> _STEP_BITS)
    return result
