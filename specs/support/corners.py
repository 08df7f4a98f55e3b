"""Small targets of many shapes, on which a procedure must not fail even once.

A rate on one target shows a slack constant, and misses a procedure that is wrong on another shape. The cost grows only
with log(1/δ), so these ask for a δ at which a single failure is a refutation.
"""

from learner import Polynomial
from specs.verdicts import Case


def corner(text: str, n: int, **loose: int) -> Case:
    """The promises are tight, but for those given."""
    f = Polynomial.parse(text)
    return {"f": f, "n": n, "degree": f.degree, "sparsity": f.sparsity, "delta": 1e-10, **loose}


CORNERS = (
    corner("1", 1),
    corner("x0 + x1 + 1", 2),
    corner("x63*x64 + x0", 65),
    corner("x0*x1*x2*x3*x4", 6),
    corner("x2", 3, degree=2, sparsity=3),
)
ONCE = (1, 8, 200)  # the trials at each corner, by profile
