"""The report's figures and typeset formulas, as SVG. Each is computed when the report is written."""

import io
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import takewhile
from statistics import median

import numpy as np
from matplotlib import mathtext
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from learner import Source, learn
from learner.paper import LowDegree, Needles, budget
from specs import exponents
from specs.kernel.statements.phrases import floor_log, number
from specs.paper.lemma_03 import least_chance
from specs.strategies import every_polynomial
from specs.vocabulary.concrete import ConcreteReading, probability


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str
    svg: bytes


def typeset(latex: str) -> bytes:
    """Raises ValueError for LaTeX that mathtext cannot set."""
    buffer, font = io.BytesIO(), FontProperties(size=14, math_fontfamily="stix")
    mathtext.math_to_image(f"${latex}$", buffer, prop=font, format="svg")
    return buffer.getvalue()


def plots_of(passed: Collection[str], seed: int) -> list[Plot]:
    """Those whose claims have all passed: a plot shows formulas and runs code that only these vouch for."""
    learners = {"lemma-12", "lemma-13", "lemma-14", "theorem-4", "theorem-6", "adaptive", "budget"}
    needs: dict[Callable[[], Plot], set[str]] = {
        exponent_plot: {"theorem-4", "theorem-5", "theorem-6"},
        lemma_3_plot: {"lemma-3"},
        partial(query_plot, seed): learners,
    }
    return [draw() for draw, claims in needs.items() if claims.issubset(passed)]


def _axes(x: str, y: str) -> Axes:
    axes = Figure(figsize=(5.6, 4.2), layout="constrained").add_subplot(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return axes


def _svg(axes: Axes) -> bytes:
    figure, buffer = axes.figure, io.BytesIO()
    assert isinstance(figure, Figure)
    figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize="small")
    figure.savefig(buffer, format="svg")
    return buffer.getvalue()


def exponent_plot() -> Plot:
    axes, betas = _axes("β, where ε = 1/s^β", "exponent of s/ε"), np.linspace(1, 12, 56).tolist()
    for formula, label, style in (
        (exponents.GAMMA, "γ (Theorem 4)", "-"),
        (exponents.GAMMA_PRIME, "γ′ (Theorem 6)", "-"),
        (exponents.LOWER_BOUND, "lower bound (Theorem 5)", "-"),
        (exponents.EARLIER_BOUND, "s²/ε, known before", "k:"),
    ):
        axes.plot(betas, [exponents.exponent_at(formula, beta) for beta in betas], style, label=label)
    return Plot("The exponents", "From the formulas that the claims check.", _svg(axes))


def lemma_3_plot(n: int = 4, degree: int = 3) -> Plot:
    axes, densities = _axes("p", "Pr[f = 1]"), [Fraction(k, 20) for k in range(1, 20)]
    members = [f for f in takewhile(lambda f: f.sparsity <= 4, every_polynomial(n)) if 0 <= f.degree <= degree]
    chances = [(f.sparsity, [probability(f, n, p) for p in densities]) for f in members]
    for sparsity in (1, 2, 4):
        terms = [least_chance(number(degree), floor_log(sparsity), number(p)) for p in densities]
        bound = [ConcreteReading(n).read(term, {}) for term in terms]
        worst = list(map(min, zip(*(row for size, row in chances if size <= sparsity), strict=True)))
        (line,) = axes.plot(_floats(densities), _floats(bound), label=f"bound, s = {sparsity}")
        axes.plot(_floats(densities), _floats(worst), ".", color=line.get_color(), label=f"worst case, s = {sparsity}")
    axes.axvspan(0, 0.5, color="0.93", zorder=0)
    axes.set(yscale="log", xlim=(0, 1))
    caption = (
        f"The worst case is the least probability among all {len(members):,} polynomials with n = {n}, d ≤ {degree} "
        "and 1 to 4 monomials that have at most s. The lemma says nothing of the shaded p < 1/2."
    )
    return Plot("Lemma 3 against the true worst case", caption, _svg(axes))


def query_plot(seed: int, n: int = 100, sparsity: int = 4, delta: float = 1 / 3, runs: int = 5) -> Plot:
    axes, source = _axes("1/ε", "queries"), Source(seed)
    epsilons = [2.0**-k for k in range(3, 18, 2)]
    inverses = [1 / epsilon for epsilon in epsilons]

    def measured(algorithm: str, epsilon: float) -> float:
        hard = LowDegree.hard_for(n, sparsity, epsilon)
        run = partial(learn, n=n, sparsity=sparsity, epsilon=epsilon, delta=delta, algorithm=algorithm, progress=False)
        return median(run(hard.draw(source), seed=each).queries for each in source.below(2**31, runs))

    for label, cost in (
        ("Theorem 4", budget.reductions_cost),
        ("Theorem 6", budget.small_beta_cost),
        ("Lemma 14", budget.learn_poly_cost),
    ):
        worst = [cost(n, sparsity, epsilon, delta).worst for epsilon in epsilons]
        axes.plot(inverses, _floats(worst), "--", label=f"{label}, worst case")
    axes.plot(
        inverses[:2], [measured("lemma-14", e) for e in epsilons[:2]], "s-", color="C2", label="Lemma 14, measured"
    )
    axes.plot(
        inverses, [measured("adaptive", e) for e in epsilons], "o-", color="C3", label="default learner, measured"
    )
    for label, hard, style in (("Lemma 12", LowDegree, "k-"), ("Lemma 13", Needles, "k:")):
        needed = [hard.hard_for(n, sparsity, epsilon).queries_needed(delta) for epsilon in epsilons]
        axes.plot(inverses, needed, style, label=f"{label}, lower bound")
    axes.set(xscale="log", yscale="log")
    caption = f"n = {n}, s = {sparsity}, δ = 1/3. A measured point is the median on {runs} targets of Lemma 12's class."
    return Plot("Queries against ε", caption, _svg(axes))


def _floats(values: Iterable[Fraction | int]) -> list[float]:
    return list(map(float, values))
