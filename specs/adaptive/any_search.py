"""What the default learner guarantees, whatever its search does."""

from functools import partial

from learner import adaptive
from learner.adaptive import Memory, dense, loop, stop, supervisor
from learner.adaptive.comparing import Hypothesis, highest_degree, most_monomials
from learner.adaptive.stop import HALF
from learner.points import Batch
from learner.task import ErrorBound, Task
from specs.adaptive.boxes import Proposing, Simulated
from specs.adaptive.runs import RUNS
from specs.adaptive.steps import STEPS
from specs.checks import Control
from specs.claim import Claim
from specs.guarantees import Guarantee, guarantee, interface
from specs.guarantees.words import flip_rate, is_trusted, promised_noise, worst
from specs.kernel.programs.assumed import is_as_quiet_as_told, worst_of_all
from specs.stating.scopes import among, several
from specs.stating.ways import rate, sampled
from specs.strategies import ZERO, polynomials, seeds, subcube
from specs.verdicts import Case

CLAIM = Claim(
    id="adaptive",
    title="The default learner",
    says="Except with probability δ, each polynomial that the default learner returns equals its output if a degree "
    "is promised, and is otherwise within ε of it. The result keeps the promises. This holds whatever the search does, "
    "under the promised noise, and with none promised, if all answers flip independently at one rate below 1/2. It is "
    "proved of the loop that `learn` runs, and `learn` as a whole is sampled beside that.",
    latex=[r"\Pr\left[\,\Pr_x[f(x) \neq h(x)] > \epsilon\,\right] \leq \delta"],
    conditions=["with trust_answers, the box has no noise and any log is of this box"],
    uses=["lemma-1", "lemma-3", "smallest-monomial"],
    trusts=["stop-rule", "audit"],
    covers=[adaptive.learn_adaptively, loop, stop, supervisor, dense],
    beside=[
        "Its number of queries is measured. No bound is proved, nor that a run ends before its budget does, nor that "
        "no output is left unfinished."
    ],
    parts=[*STEPS, *RUNS],
)


def with_a_useless_search(case: Case, seed: int) -> Case:
    """It leaves the last output at 0 twelve times. If it `sifts`, it calls its first hypothesis the last."""
    targets, sparsity, degree = case["f"], case.get("sparsity"), case.get("degree")
    epsilon, noise = case["epsilon"], case.get("noise", 0)
    hedged = degree is not None and 0 < epsilon < 0.1
    task = Task(case["n"], sparsity, degree, epsilon, case["delta"], len(targets), noise=noise, hedged=hedged)
    right = dict(enumerate(targets))
    search = Proposing(*[right | {len(targets) - 1: ZERO}] * 12, right)
    f = Simulated(targets, noise, task, seed)
    calls = {"propose": search.propose, "correct": search.correct, "is_last": lambda: case.get("sifts", False)}
    return {**case, "f": f, "task": task, **calls}


def tight(ones: int, zeros: int, **promised: float) -> Case:
    needle = subcube(tuple(range(ones)), tuple(range(ones, ones + zeros)))
    return {"f": (ZERO, needle), "n": 12, "epsilon": 0.1, "delta": 0.2, **promised}


@CLAIM.statement(
    guarantee(
        loop.propose_and_test,
        rate(
            tight(2, 0, degree=2),
            tight(2, 0, epsilon=0.249),
            tight(4, 1, sparsity=2, degree=5),
            tight(2, 0, degree=2, sifts=True),
            trials=(100, 800, 8000),
        ),
        sampled(
            f=several(polynomials(6, 3, 4), 2, 2),
            n=among(6, 12),
            sparsity=among(None, 4),
            degree=among(None, 3),
            epsilon=among(0.01, 0.2),
            noise=among(0, 0.05),
            sifts=among(False, True),
            delta=among(1e-10),
            seed=seeds,
            examples=(15, 100, 1000),
        ),
        built=with_a_useless_search,
        too_strong=Control("it is never wrong", except_with=0),
    ),
    control=Control(
        "the first hypothesis is taken",
        propose_and_test=lambda propose, _, __, f, task, source: (propose(), ErrorBound(0, task.delta)),
    ),
    reference_only=True,
)
def any_search(f: Memory, n: int, task: Task, result: tuple[Hypothesis, ErrorBound]) -> Guarantee:
    """Whatever is proposed, the guarantee that comes with the result is at least what was asked for, and it is true of
    all the outputs that it has at once, except with probability δ. One with δ = 0 is always true of a box that has no
    noise.
    """
    h, said = result
    never_wrong = task.repeatable and (flip_rate(f) != 0 or is_true(said, f, h, n))
    return Guarantee(
        given=is_task_for(task, f, n),
        always=keeps_promises(h, task) and is_as_asked(said, task) and (said.delta == task.delta or never_wrong),
        requires=is_as_quiet_as_told(f),
        likely=is_true(said, f, h, n),
        except_with=task.delta,
        queries=None,
        may_not_return=True,
        calls={"propose": partial(any_proposal), "correct": partial(any_correction), "is_last": partial(any_verdict)},
    )


def is_true(said: ErrorBound, f: Memory, h: Hypothesis, n: int) -> bool:
    """Each output at which the box meets the premises is within ε, and any other within the ε that holds regardless."""
    degree = n if said.degree is None else said.degree
    sparsity = 1 << n if said.sparsity is None else said.sparsity
    others_are_close = said.epsilon_regardless is None or worst_of_all(f, h, n, HALF) <= said.epsilon_regardless
    return worst(f, h, HALF, degree, sparsity) <= said.epsilon and others_are_close


def is_as_asked(said: ErrorBound, task: Task) -> bool:
    """It has no premise but what was promised. With a degree it is exact, and within ε regardless if that was asked."""
    sparsity_promised = said.sparsity is None or (task.sparsity is not None and said.sparsity == task.sparsity)
    degree_promised = said.degree is None or (task.degree is not None and said.degree == task.degree)
    is_accurate = said.epsilon <= (task.epsilon if task.degree is None else 0)
    regardless = said.epsilon_regardless is not None and said.epsilon_regardless <= task.epsilon
    is_hedged = regardless or said.degree is None or not task.hedged
    return sparsity_promised and degree_promised and is_accurate and is_hedged and 0 <= said.delta <= task.delta


def keeps_promises(h: Hypothesis, task: Task) -> bool:
    is_sparse = task.sparsity is None or most_monomials(h) <= task.sparsity
    return is_sparse and (task.degree is None or highest_degree(h) <= task.degree)


def is_task_for(task: Task, f: Memory, n: int) -> bool:
    is_of_f = task.n == n and task.noise == promised_noise(f) and (is_trusted(f) or not task.repeatable)
    return is_of_f and is_in_range(task)


def is_in_range(task: Task) -> bool:
    are_natural = (task.sparsity is None or task.sparsity >= 0) and (task.degree is None or task.degree >= 0)
    return are_natural and task.n >= 1 and 0 <= task.epsilon < 1 and 0 < task.delta < 1 and 0 <= task.noise < HALF


@interface(loop.Propose)
def any_proposal() -> Guarantee:
    return Guarantee(queries=None, may_not_return=True)


@interface(loop.IsLast)
def any_verdict() -> Guarantee:
    return Guarantee(queries=None, may_not_return=True)


@interface(loop.Correct)
def any_correction(points: Batch) -> Guarantee:
    return Guarantee(queries=None, may_not_return=True)
