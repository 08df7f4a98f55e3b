"""The default learner, put together."""

from collections.abc import Iterator
from dataclasses import replace

from learner.adaptive.comparing import Hypothesis
from learner.adaptive.loop import propose_and_test
from learner.adaptive.memory import Memory
from learner.adaptive.noise_level import check_noise_level
from learner.adaptive.search import start_search
from learner.adaptive.stop import foreseen_test
from learner.adaptive.supervisor import StartSearch, Supervisor
from learner.errors import BudgetError
from learner.paper.algorithms import figure
from learner.polynomial import Monomial, Polynomial
from learner.polynomial.tables import MAX_TABLE_VARIABLES
from learner.randomness import Source
from learner.task import Learned


def learn_adaptively(
    f: Memory, source: Source, found: list[set[Monomial]], *, search: StartSearch = start_search
) -> Learned:
    """Learn each column of f. `found` gets a set for each, which holds its monomials so far."""
    test = foreseen_test(f.task, 0, 1)
    # With no degree promised, a box that is small enough to sweep is also read whole.
    f.shortest_run = test.draws + (1 << f.n if test.sweeps and f.task.degree is None else 0)
    _refuse_if_unaffordable(f)
    # The search draws from a source of its own, so it cannot know the points of a test to come.
    searching = Source(source.below(1 << 128, 1)[0])
    try:
        f.word(0)  # only an answer tells how many outputs there are
        task = replace(f.task, outputs=f.outputs)
        found[:] = [set() for _ in range(task.outputs)]
        supervisor = Supervisor(f, task, searching, found, search)
        h, guarantee = propose_and_test(supervisor.propose, supervisor.correct, supervisor.is_last, f, task, source)
        supervisor.keep_only(h)
    except BudgetError as error:
        raise BudgetError(f"no sparse polynomial was found and confirmed: {error}") from None
    if task.noise:
        check_noise_level(f, h, source)
    return Learned(
        h, guarantee, dict(sorted(supervisor.unfinished.items())), [] if guarantee.exact else list(_unseen(f, h))
    )


def _refuse_if_unaffordable(f: Memory) -> None:
    task = f.task
    need = foreseen_test(task, task.sparsity or 0, 1).draws
    if task.epsilon == 0:
        if task.n > MAX_TABLE_VARIABLES:
            raise BudgetError(
                f"epsilon = 0 reads the whole table, which is possible up to n = {MAX_TABLE_VARIABLES}; "
                "for an exact result, promise a degree instead"
            )
        need += 0 if f.is_trusted else max(2**task.n - (f.left - f.budget), 0)
    if need > (allowed := f.left if f.is_trusted else f.budget):
        remedy = "a larger epsilon" if task.degree is None or task.hedged else "a lower degree, or promise no degree"
        if task.sparsity is None and task.epsilon and not task.hedged:
            remedy += ", or promise a sparsity"
        raise BudgetError(
            f"confirming a result takes {figure(int(need))} queries, but max_queries = {figure(int(allowed))}; "
            f"raise it, or ask for {remedy}"
        )


def _unseen(f: Memory, h: Hypothesis) -> Iterator[str]:
    """What a constant result is not."""
    for value in (0, 1):
        constant = Polynomial([()] * value)
        columns = [column for column in h if h[column] == constant and not f.has_answered(column, 1 - value)]
        if columns:
            who, price = f.named(columns), price_of_exactness(f.n, f.is_trusted)
            yield f"{who} never answered {1 - value}, but may do so at inputs too rare to meet; {price}"


def price_of_exactness(n: int, is_trusted: bool) -> str:
    table = 2 ** min(n, 64) * (1 if is_trusted else 2)
    exact = f"{table:,} queries with epsilon=0 (--exact)" if n <= MAX_TABLE_VARIABLES else f"2^{n} queries"
    return f"an exact answer takes {exact}, or about 2^d with a promised degree d"
