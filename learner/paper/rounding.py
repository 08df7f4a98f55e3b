"""Logarithms and powers as fractions, rounded in a stated direction.

All other arithmetic in a count is exact, so rounding can only add draws. Each result is within `SLACK` of the
true value, as a share of it. They are worked out in decimal, which gives the same digits on every machine.
"""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import lru_cache

SLACK = Fraction(1, 2**44)
_GRID = 2**48  # results keep about this many binary digits, so that sums and powers of them stay short


@lru_cache(maxsize=256)
def ln_above(x: Fraction | float) -> Fraction:
    """At least ln x, for x > 0."""
    return _above(_ln(Fraction(x)))


@lru_cache(maxsize=256)
def ln_below(x: Fraction | float) -> Fraction:
    """At most ln x, for x > 0."""
    return -ln_above(1 / Fraction(x))


@lru_cache(maxsize=256)
def exp2_above(x: Fraction | float) -> Fraction:
    """At least 2^x."""
    whole, rest = divmod(Fraction(x), 1)
    context = _context(30)
    return _above(Fraction(context.power(2, _decimal(rest, context)))) * Fraction(2) ** whole


def power_below(x: Fraction | float, k: int) -> Fraction:
    """At most x^k, for x > 0 and k ≥ 0. The exact power may have billions of digits."""
    context = _context(30 + k.bit_length())
    return -_above(-Fraction(context.power(_decimal(Fraction(x), context), k)))


def _ln(x: Fraction) -> Fraction:
    """To 25 digits or more."""
    if x <= 0:
        raise ValueError(f"the logarithm of {x} has no value")
    if abs(x - 1) < Fraction(1, 10**25):  # ln x is then x − 1 to that many digits
        return x - 1
    context = _context(55)
    return Fraction(context.ln(_decimal(x, context)))


def _above(near: Fraction) -> Fraction:
    """A short fraction that exceeds `near` by more than its error."""
    if not near:
        return near
    step = Fraction(2) ** (abs(near.numerator).bit_length() - near.denominator.bit_length()) / _GRID
    return (near // step + 2) * step


def _context(digits: int) -> Context:
    return Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX)


def _decimal(x: Fraction, context: Context) -> Decimal:
    # Decimal reads a long int in quadratic time, so the bits far beyond its precision are dropped first.
    dropped = max(min(x.numerator.bit_length(), x.denominator.bit_length()) - 4 * context.prec, 0)
    return context.divide(Decimal(x.numerator >> dropped), Decimal(x.denominator >> dropped))
