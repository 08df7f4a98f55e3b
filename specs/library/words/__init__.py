"""The words in which the proved procedures are written. Their code is held here to the meaning that proofs assume."""

from learner import points
from learner.paper import buckets, monomials, rounding, searches, views
from specs.claim import Claim
from specs.library.words.asking import SEARCHES
from specs.library.words.boxes import VIEWS
from specs.library.words.buckets import BUCKETS
from specs.library.words.data import DATA

CLAIM = Claim(
    id="words",
    title="The words of the proved procedures",
    says="Each view, batched search, operation on points or monomials, and rounded logarithm does what the proofs of "
    "the procedures take it to do.",
    latex=[r"\Pr[\mathrm{find\_one}(f, t, p) = \mathrm{None}] = (1 - \Pr_p[f = 1])^t"],
    parts=[*VIEWS, *SEARCHES, *DATA, *BUCKETS],
    trusts=["randomness", "oracle"],
    covers=[views, searches, monomials, rounding, points, buckets],
)
