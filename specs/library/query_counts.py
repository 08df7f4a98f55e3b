"""Query counts against a committed baseline.

Each workload runs on enough seeds that its mean has a standard error below 0.8%. Drawing in another order then
moves the mean by 5% about once in 10^5 times, while a real growth of 5% shows.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from learner import Polynomial, check_sparsity, learn
from specs.checks import Control
from specs.claim import Claim
from specs.stating.scopes import grid
from specs.stating.ways import exhaustive
from specs.verdicts import require

CLAIM = Claim(
    id="query-counts",
    title="No algorithm has become dearer",
    says="On each workload, the mean number of queries over fixed seeds is at most 5% above the committed baseline.",
    latex=[r"\bar{q} \leq 1.05\, \bar{q}_{\mathrm{baseline}}"],
    trusts=["adaptive", "budget", "testers"],
    is_about_cost=True,
)


BASELINE = Path(__file__).with_name("query_baseline.json")
FORMAT = 1
ALLOWED_GROWTH = 0.05


@dataclass(frozen=True)
class Workload:
    run: Callable[..., Any]
    target: Polynomial
    keywords: dict[str, Any]
    seeds: int

    def queries(self, first_seed: int = 0) -> list[int]:
        seeds = range(first_seed, first_seed + self.seeds)
        return [self.run(self.target, **self.keywords, seed=seed, progress=False).queries for seed in seeds]


_SMALL, _SINGLE = Polynomial([(0, 5), (7,)]), Polynomial([(3,)])
_PAPER = {"n": 12, "epsilon": 1 / 2, "delta": 1 / 3}
_CUBIC = Polynomial((3 * i, (37 * i + 11) % 199, (i * i + 5) % 199) for i in range(64))

WORKLOADS = {
    "adaptive, exact": Workload(learn, _CUBIC, {"n": 200, "sparsity": 64, "degree": 3}, 48),
    "adaptive, within ε": Workload(learn, _SMALL, {"n": 100, "sparsity": 4, "epsilon": 0.01}, 20),
    "lemma-11": Workload(
        learn, _SMALL, _PAPER | {"sparsity": 2, "degree": 2, "epsilon": None, "algorithm": "lemma-11"}, 250
    ),
    "lemma-14": Workload(learn, _SINGLE, _PAPER | {"sparsity": 1, "algorithm": "lemma-14"}, 8),
    "theorem-4": Workload(learn, Polynomial([()]), _PAPER | {"sparsity": 1, "algorithm": "theorem-4"}, 1),
    "theorem-6": Workload(learn, _SINGLE, _PAPER | {"sparsity": 1, "algorithm": "theorem-6"}, 10),
    "compare": Workload(check_sparsity, _SMALL, {"n": 100, "sparsity": 2, "epsilon": 0.05}, 20),
    "theorem-3": Workload(
        check_sparsity, _SMALL, {"n": 100, "sparsity": 2, "epsilon": 0.25, "algorithm": "theorem-3"}, 5
    ),
}


@cache
def measured(workload: str) -> float:
    return fmean(WORKLOADS[workload].queries())


def read_baseline(path: Path = BASELINE) -> dict[str, float]:
    stored = json.loads(path.read_text(encoding="utf-8"))
    if stored.get("format") != FORMAT:
        raise ValueError(f"{path} has format {stored.get('format')}, and this release reads format {FORMAT}")
    return dict(stored["mean_queries"])


def accept(path: Path = BASELINE) -> dict[str, tuple[float | None, float]]:
    """Write the present means as the baseline. Returns the old and the new mean of each workload."""
    old = read_baseline(path) if path.exists() else {}
    new = {name: round(measured(name), 1) for name in WORKLOADS}
    text = json.dumps({"format": FORMAT, "mean_queries": new}, indent=2, ensure_ascii=False)
    path.write_text(text + "\n", encoding="utf-8")
    return {name: (old.get(name), mean) for name, mean in new.items()}


@CLAIM.statement(
    exhaustive(grid(workload=WORKLOADS)),
    control=Control("6% growth", baseline=lambda: {name: measured(name) / 1.06 for name in WORKLOADS}),
    reference_only=True,
)
def baseline(workload: str, *, baseline: Callable[[], dict[str, float]] = read_baseline) -> None:
    """Each mean is at most 5% above its baseline."""
    advice = "If that is intended, accept it with: proofs-check baseline"
    require(workload in baseline(), f"the baseline has no such workload. {advice}")
    before, now = baseline()[workload], measured(workload)
    require(
        now <= before * (1 + ALLOWED_GROWTH),
        f"the mean grew by {now / before - 1:.1%}, from {before:,.1f} to {now:,.1f} queries. {advice}",
    )
