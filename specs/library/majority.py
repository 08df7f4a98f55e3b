from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from learner import Oracle, Polynomial, Source, paper
from learner.paper import bounds, majority
from specs.checks import ByProfile, Control, Exhaustive
from specs.claim import Claim, Part
from specs.strategies import ONE, ZERO
from specs.verdicts import Case, premise, require


def lost_vote(runs: int, failure: Fraction) -> Fraction:
    """The probability that most of the runs fail, built up one run at a time."""
    spread = [Fraction(1)]
    for _ in range(runs):
        spread = [(1 - failure) * same + failure * fewer for fewer, same in pairwise([Fraction(), *spread, Fraction()])]
    return sum(spread[runs // 2 + 1 :], Fraction())


def fewest_runs(delta: float, *, count: Callable[..., int] = bounds.majority_runs) -> None:
    runs, failure = count(delta), Fraction(3, 16)
    require(runs % 2 == 1 and lost_vote(runs, failure) <= delta, f"{runs} runs are too few, or can tie")
    require(runs == 1 or lost_vote(runs - 2, failure) > delta, f"fewer than {runs} runs would do")


def confidences(size: int) -> Iterator[Case]:
    return ({"delta": delta} for delta in (1 / 3, 3 / 16, 0.18, *(2.0**-k for k in range(1, size + 1))))


def votes_are_counted(votes: tuple[int, ...], *, delta: float = 0.05) -> None:
    """Five runs of each reduction, whose inner learner is right in those that `votes` marks."""
    premise(sum(votes) >= 3)
    box, w = Oracle.of(ONE, 1), bounds.projection_count(1, 0.5, 0.75)
    asked = dict[str, Any](sparsity=1, delta=delta, source=Source(0))
    for calls, reduction in (
        (1, lambda inner: paper.reduce_variables(box, inner, degree=1, **asked)),
        (w, lambda inner: paper.reduce_degree(box, inner, epsilon=0.5, p=0.75, **asked)),
    ):
        answers = [ONE if vote else ZERO for vote in votes for _ in range(calls)]
        h: Polynomial = reduction(lambda *_, answers=answers, **__: answers.pop())  # type: ignore[no-untyped-call]
        require(h == ONE and not answers, "it did not make five runs and keep the majority's result")


CLAIM = Claim(
    id="majority",
    title="Raising the confidence by a vote",
    place="",
    says="Each reduction has one right answer and misses it with probability at most 3/16. The code takes the majority "
    "of the fewest runs that bring this down to δ.",
    latex=[r"\Pr\left[\mathrm{Bin}\left(r, \frac{3}{16}\right) > \frac{r}{2}\right] \leq \delta"],
    covers=[majority, bounds.majority_runs],
    argued_only=["That O(log(1/δ)) runs are enough, which is Chernoff's bound, and that the runs are independent."],
    parts=[
        Part(
            "runs",
            "The number of runs is the least odd one whose majority fails with probability at most δ.",
            [
                Exhaustive(
                    fewest_runs,
                    cases=confidences,
                    size=ByProfile(10, 24, 60),
                    scope="δ of 1/3, 3/16, 0.18 and 2^−k for k ≤ {size}",
                    control=Control("twice the δ", count=lambda delta: bounds.majority_runs(2 * delta)),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "vote",
            "Both reductions make that many runs, and return what most of them found.",
            [
                Exhaustive(
                    votes_are_counted,
                    cases=lambda size: ({"votes": votes} for votes in product((0, 1), repeat=size)),
                    size=ByProfile(5, 5, 5),
                    scope="δ = 0.05, and every way for most of {size} runs to be right",
                    control=Control("three runs", delta=0.1),
                )
            ],
        ),
    ],
)
