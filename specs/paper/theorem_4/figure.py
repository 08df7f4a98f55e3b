"""The code beside the proof of Theorem 4: the best density."""

import math
from collections.abc import Callable

from learner.paper import bounds
from specs.checks import Control
from specs.claim import Parts
from specs.exponents import best_eta
from specs.stating.scopes import From, grid
from specs.stating.ways import exhaustive
from specs.verdicts import require

FIGURE = Parts()


@FIGURE.figure(
    exhaustive(grid(sparsity=(1, 2, 3, 16), beta=From(1)), (4, 12, 40)), control=Control("η = 1", eta_of=lambda _: 1)
)
def run_density(sparsity: int, beta: int, *, eta_of: Callable[[float], float] = best_eta) -> None:
    """The code's p is 2^(−η/(β+1)) for the best η, to three places. At s = 1 it takes the p of s = 2."""
    p = bounds.zero_projection_density(sparsity, max(sparsity, 2) ** -beta)
    eta = -math.log2(p) * (beta + 1)
    require(abs(eta - eta_of(beta)) <= 0.00051, f"η is {eta:.4f}, and the best is {eta_of(beta):.4f}")
    require(math.isclose(eta, round(eta, 3)), f"η = {eta} is no multiple of 0.001")
