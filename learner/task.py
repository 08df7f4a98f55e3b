"""What a learner is asked for, and what it guarantees in return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from learner.errors import RunError
from learner.polynomial import Polynomial


@dataclass(frozen=True)
class Task:
    """The caller's promises about the box, and the accuracy and confidence wanted."""

    n: int
    sparsity: int | None
    degree: int | None
    epsilon: float
    delta: float
    outputs: int = 1  # how many are to be learned; the promises hold for each
    round_cost: int = 0  # a round costs as much as this many queries
    noise: float = 0.0  # a promise: each answer is flipped independently with at most this probability
    hedged: bool = False  # ε is wanted beside the promised degree, in case that is false
    repeatable: bool = False  # the box is known, or trusted, to have one answer at each point
    trust_answers: bool = False  # remembered and logged answers may confirm a result


@dataclass(frozen=True)
class ErrorBound:
    """Except with probability `delta`, the result is within `epsilon` of the box, where 0 means equal.

    `sparsity`, `degree`, `noise`, `trust_answers` and `deterministic` are the premises that this rests on, if any.
    Should the first two be false, it is still within `epsilon_regardless`, where that is given.
    """

    epsilon: float
    delta: float
    sparsity: int | None = None
    degree: int | None = None
    epsilon_regardless: float | None = None
    noise: float = 0.0
    trust_answers: bool = False
    deterministic: bool = False  # one wrong answer could spoil the result

    @property
    def exact(self) -> bool:
        return self.epsilon == 0

    def __str__(self) -> str:
        claim = "equal to the box on every input"
        if not self.exact:
            claim = f"differs from the box on at most a fraction {in_full(self.epsilon)} of all inputs"
        if self.delta:
            claim += f", except with probability {in_full(self.delta)}"
        promises = []
        if self.sparsity is not None:
            promises.append(f"at most {self.sparsity} monomial{'s' * (self.sparsity != 1)}")
        if self.degree is not None:
            promises.append(f"degree at most {self.degree}")
        if promises:
            claim += f", provided that the box has {' and '.join(promises)}"
        if self.epsilon_regardless is not None:
            claim += f", and otherwise wrong on at most a fraction {in_full(self.epsilon_regardless)} of all inputs"
        return claim + assumptions(self.noise, self.trust_answers, self.deterministic)


def assumptions(noise: float, trust_answers: bool, deterministic: bool = False) -> str:
    """What a result assumes of the box's answers, as the end of a sentence."""
    assumed = [f"flips each answer independently with probability at most {in_full(noise)}"] if noise else []
    if deterministic or (trust_answers and not noise):
        assumed.append("is deterministic")
    if trust_answers:
        assumed.append("has not changed since any log was written")
    return f"; this assumes that the box {' and '.join(assumed)}" if assumed else ""


def in_full(share: float) -> str:
    """0.001 or 1/1024. Rounding a bound down would promise more than was shown."""
    rounded, inverse = float(f"{share:g}") != share, round(1 / share)
    return f"1/{inverse}" if rounded and inverse < 10**15 and 1 / inverse == share else str(share)


@dataclass(frozen=True)
class Learned:
    """The outputs that were learned, with their one guarantee, and why each of the others was not."""

    polynomials: Mapping[int, Polynomial]
    guarantee: ErrorBound
    unfinished: Mapping[int, RunError] = field(default_factory=dict)
    notes: Sequence[str] = ()
