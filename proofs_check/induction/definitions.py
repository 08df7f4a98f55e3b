"""The functions that proofs speak of. Those in a statement are trusted, so they are defined in the kernel."""

from specs.kernel import definitions, terms
from specs.kernel.definitions import *  # noqa: F403


def below(a: terms.Term, b: terms.Term) -> terms.Term:
    """b is 1 wherever a is."""
    return definitions.meet(a, b) == a


def compacted(f: terms.Term) -> terms.Term:
    """f as a polynomial in its relevant variables alone."""
    return definitions.freed(f, definitions.relevant(f), definitions.relevant(f))
