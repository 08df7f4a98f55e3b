"""Several polynomials in the same variables, such as the outputs of one box."""

from collections.abc import Iterable

from learner.polynomial.core import Polynomial, optional_count, wrap
from learner.polynomial.text.formats import write
from learner.polynomial.text.names import Names, NamesLike
from learner.polynomial.text.parser import parse


def parse_system(text: str, names: NamesLike = None, *, n: int | None = None) -> tuple[Polynomial, ...]:
    """Read one polynomial from each line, in any notation that `Polynomial.parse` reads."""
    return tuple(map(wrap, parse(text, optional_count(n), Names.of(names), "system")))


def format_system(
    polynomials: Iterable[Polynomial], names: NamesLike = None, *, format: str = "text", n: int | None = None
) -> str:
    """Write them as `text`, `anf`, `c`, `verilog` or `masks`. `n` is the width of Verilog's input."""
    system = list(polynomials) if isinstance(polynomials, Iterable) else None
    if system is None or not all(isinstance(polynomial, Polynomial) for polynomial in system):
        raise ValueError("format_system takes a sequence of Polynomials; for a single one, use its to_text")
    monomials = [polynomial.monomials for polynomial in system]
    return write(monomials, format, Names.of(names), optional_count(n))
