"""All that proofs are written with: the kernel's letters and constructors, and its terms."""

from specs.kernel import notation, terms
from specs.kernel.notation import *  # noqa: F403


def flat(height: terms.Operand) -> terms.Term:
    """The table that is the same everywhere."""
    return terms.apply("flat", notation.real(height))


def ceiling(y: terms.Term) -> terms.Term:
    return 0 - notation.floor(0 - y)
