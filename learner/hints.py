"""How a run of the default learner could have been much cheaper."""

from collections.abc import Iterator
from dataclasses import replace

from learner.adaptive.comparing import highest_degree, most_monomials
from learner.adaptive.stop import foreseen_test
from learner.running import Run
from learner.task import Learned

# No advice is worth reading about less than this.
_SECONDS = 1
_QUERIES = 1000


def hints(run: Run, learned: Learned) -> Iterator[str]:
    meter, task = run.meter, run.task
    prices, seconds = meter.waiting.prices(), meter.waiting.elapsed
    if prices and seconds > _SECONDS and (waited := prices.round * meter.rounds) > seconds / 2:
        # A query is never free, since we have to work through its answer.
        worth = float(f"{prices.round / max(prices.query, (seconds - waited) / meter.queries, 1e-6):.1g}")
        if worth >= max(4 * task.round_cost, 2):
            yield (
                f"waiting on {meter.rounds:,} rounds took {min(waited / seconds, 1):.0%} of the time; "
                f"round_cost={worth:.0f} (--round-cost) asks in fewer"
            )
    if task.degree is None and not learned.unfinished and (degree := highest_degree(learned.polynomials)) > 0:
        size = most_monomials(learned.polynomials)
        paid = foreseen_test(task, size, 1).draws
        saved = paid - foreseen_test(replace(task, degree=degree, epsilon=1), size, 1).draws
        if max(meter.queries / 2, _QUERIES) < saved <= meter.queries:
            yield f"if you know the degree to be at most {degree}, promising it saves about {saved:,} of these queries"
