"""Try each case on fresh targets, retry the targets that go wrong, and shrink those that are convicted."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from rich.console import Console
from rich.progress import track

from learner import Oracle, Source
from learner.paper.lower_bounds import LowDegree, counting_bound
from learner.protocol import SEED_LIMIT, Kind, Request
from learner.reference import answer
from proofs_check.binomial import upper_tail
from proofs_check.conform.cases import Scenario
from proofs_check.conform.evidence import POOLED_FALSE_ALARM, RETRIES_FALSE_ALARM, SequentialTest, suspect_rate
from proofs_check.conform.judge import Problem, Verdict
from proofs_check.conform.program import Program, Trial
from proofs_check.conform.results import CaseResult, Failure
from proofs_check.conform.shrink import shrink

POOLED = "overall"
_MOST_RESTARTS = 10
_COMPARED_TARGETS = 4


@dataclass(frozen=True)
class Effort:
    """What a profile means here. `odds` sets the failure rate that retries look for (see `suspect_rate`)."""

    trial_factor: int
    odds: float
    timeout: float
    has_large_cases: bool


EFFORT = {
    "quick": Effort(trial_factor=1, odds=8, timeout=20, has_large_cases=False),
    "default": Effort(trial_factor=4, odds=5, timeout=60, has_large_cases=True),
    "deep": Effort(trial_factor=25, odds=3, timeout=300, has_large_cases=True),
}


class Run:
    """Targets, the program's seeds and the order of tasks come from separate streams of one hidden seed."""

    def __init__(self, program: Program, effort: Effort, *, seed: int, shrink_seconds: float) -> None:
        self._program = program
        self._effort = effort
        self._seed = seed
        self._shrink_seconds = shrink_seconds
        self._task_seeds = self._stream("task seeds")
        self._samples = Source(self._stream("samples").getrandbits(64))
        self._restarts = 0
        self.stopped: str | None = None

    def cases(self, cases: Sequence[Scenario], *, delta: float, most_trials: int | None) -> Iterator[list[CaseResult]]:
        """The results for each kind of task in turn."""
        counts = [min(case.trials * self._effort.trial_factor, most_trials or math.inf) for case in cases]
        test = self._test(delta, RETRIES_FALSE_ALARM / sum(counts))
        for kind in dict.fromkeys(case.request.kind for case in cases):
            results, queue = [], []
            # Shrinking uses up seeds against the clock, which must not shift those of the next kind.
            self._task_seeds = self._stream(f"task seeds of {kind}")
            for case, count in zip(cases, counts, strict=True):
                if case.request.kind is kind:
                    results.append(CaseResult(case.name, kind))
                    rng, request = self._stream(case.name), replace(case.request, delta=delta)
                    queue += [(results[-1], Problem(request, case.draw(rng, request))) for _ in range(int(count))]
            self._stream(f"order of {kind}").shuffle(queue)
            self._work_through(queue, test)
            self._shrink_one_of_each_verdict(results)
            for result in results:
                if result.verdict is Verdict.PASSED:
                    _count_queries(result)
            if all(result.verdict is Verdict.PASSED for result in results):
                results.append(_pooled(results, delta))
            yield results

    def replay(self, problem: Problem) -> CaseResult:
        """Run the task line as it is given, and then with new seeds until the evidence is clear."""
        start = time.monotonic()
        result = CaseResult(f"{problem.request.kind}/replay", problem.request.kind)
        result.trials.append(first := self._program.run(problem, self._samples))
        result.verdict = Verdict.PASSED
        self._follow_up(result, first, self._replay_test(problem.request.delta))
        self._shrink_one_of_each_verdict([result])
        result.seconds = time.monotonic() - start
        return result

    def _stream(self, purpose: str) -> Random:
        return Random(f"{self._seed}/{purpose}")

    def _test(self, delta: float, false_alarm: float) -> SequentialTest:
        return SequentialTest(delta, suspect_rate(delta, self._effort.odds), false_alarm)

    def _replay_test(self, delta: float) -> SequentialTest:
        # The given seed was chosen because it fails, and one free failure is worth up to a factor 1/δ.
        return replace(self._test(delta, RETRIES_FALSE_ALARM * delta), miss=0.001)

    def _try(self, problem: Problem) -> Trial:
        request = replace(problem.request, seed=self._task_seeds.randrange(SEED_LIMIT))
        return self._program.run(replace(problem, request=request), self._samples)

    def _work_through(self, queue: list[tuple[CaseResult, Problem]], test: SequentialTest) -> None:
        last_places = {result.name: place for place, (result, _) in enumerate(queue)}
        console, kind = Console(stderr=True), queue[0][0].kind
        watched = track(queue, kind, console=console, transient=True, disable=not console.is_terminal)
        for place, (result, problem) in enumerate(watched):
            if self.stopped or result.verdict is not Verdict.UNFINISHED:
                continue
            start = time.monotonic()
            before = self._program.last_problem
            result.trials.append(trial := self._try(problem))
            if trial.verdict is not Verdict.PASSED:
                self._follow_up(result, trial, test, before)
            result.seconds += time.monotonic() - start
            if result.verdict is Verdict.UNFINISHED and place == last_places[result.name]:
                result.verdict = Verdict.PASSED
            self._restarts += not self._program.is_running
            if result.verdict is Verdict.HUNG:
                self.stopped = "the run stopped at the first hang"
            elif self._restarts >= _MOST_RESTARTS:
                self.stopped = f"the run stopped when the program had broken off {_MOST_RESTARTS} times"

    def _follow_up(self, result: CaseResult, first: Trial, test: SequentialTest, before: Problem | None = None) -> None:
        last, failures, tries = self._retry(first, test, before=before)
        result.retries += tries - 1
        if last.verdict is not Verdict.PASSED:
            result.verdict = last.verdict
        if last.verdict.failed:
            result.failure = Failure(last, failures, tries)

    def _retry(
        self, trial: Trial, test: SequentialTest, deadline: float = math.inf, before: Problem | None = None
    ) -> tuple[Trial, int, int]:
        """Repeat a trial with new seeds. The last one fails if the target is convicted, and passes if cleared.

        Until a try succeeds, each follows the task `before`, as the first did: what that left behind may be the cause.
        """
        failures, tries = 0, 1
        while True:
            failures += trial.verdict.failed
            if trial.verdict is Verdict.PASSED:
                is_settled = test.clears(failures, tries)
            else:
                is_settled = not trial.judgement.excusable or test.convicts(failures, tries)
            if is_settled:
                return trial, failures, tries
            if time.monotonic() > deadline:
                raise TimeoutError
            if before and failures == tries:
                again = self._try(before)
                if again.verdict.failed and not again.judgement.excusable:
                    return again, 1, 1
            trial, tries = self._try(trial.problem), tries + 1

    def _shrink_one_of_each_verdict(self, results: Sequence[CaseResult]) -> None:
        """One bug fails many cases, so start from the surest and smallest of them."""
        failed = [(result, result.failure) for result in results if result.failure]
        failed.sort(key=lambda pair: (pair[1].tries, pair[1].example.problem.request.n), reverse=True)
        for result, failure in {result.verdict: (result, failure) for result, failure in failed}.values():
            if self._shrink_seconds:
                smallest = self._shrink(failure)
                result.failure = smallest if self._recurs(smallest.example) else replace(failure, recurs=False)

    def _recurs(self, example: Trial) -> bool:
        """Whether a replay would show the failure, which may instead be due to the tasks that came before."""
        if example.verdict is Verdict.HUNG:  # To see it again would cost another time-out.
            return True
        self._program.close()
        first = self._program.run(example.problem, self._samples)
        if first.verdict.failed:
            return True
        test, deadline = self._replay_test(example.problem.request.delta), time.monotonic() + self._shrink_seconds
        try:
            _, failures, _ = self._retry(first, test, deadline)
        except TimeoutError:
            return True
        return failures > 0

    def _shrink(self, failure: Failure) -> Failure:
        deadline = time.monotonic() + self._shrink_seconds
        test = self._test(failure.example.problem.request.delta, false_alarm=1e-6)
        # A smaller target that fails too rarely for a replay to convict it would be no help.
        least_rate = 0.75 * min(test.suspect, failure.rate)
        # Where the failure is frequent, a few successes are enough to turn a step down.
        test = replace(test, suspect=max(test.suspect, failure.rate / 2))

        def still_fails(problem: Problem) -> bool:
            nonlocal failure
            if time.monotonic() > deadline:
                raise TimeoutError
            found = Failure(*self._retry(self._try(problem), test, deadline))
            if is_same := found.example.verdict is failure.example.verdict and found.rate >= least_rate:
                failure = found
            return is_same

        with suppress(TimeoutError):
            shrink(failure.example.problem, still_fails)
            return replace(failure, shrunk="fully")
        return replace(failure, shrunk="partly")


def _pooled(results: Sequence[CaseResult], delta: float) -> CaseResult:
    """All first tries together, for failures spread too thinly to convict any one target."""
    kind = results[0].kind
    pooled = CaseResult(f"{kind}/{POOLED}", kind, Verdict.PASSED, [t for result in results for t in result.trials])
    missed, tries = pooled.missed, len(pooled.trials)
    if missed and upper_tail(len(missed), tries, delta) <= POOLED_FALSE_ALARM / len(Kind):
        pooled.verdict, pooled.failure = missed[0].verdict, Failure(missed[0], len(missed), tries)
    return pooled


def _count_queries(result: CaseResult) -> None:
    trials = result.trials[:_COMPARED_TARGETS]
    result.queries = fmean(t.queries for t in trials), fmean(_our_queries(t.problem) for t in trials)
    if result.kind is Kind.LEARN:
        result.counting_bound = _counting_bound(trials[0].problem.request)


def _our_queries(problem: Problem) -> int:
    oracle = Oracle.of(problem.target, problem.request.n)
    answer(problem.request, oracle)
    return oracle.queries


def _counting_bound(request: Request) -> float:
    """The bits that name one of the targets which a learner has to tell apart."""
    n, sparsity, degree = request.n, request.sparsity, request.degree
    if degree is None:
        degree = max(0, LowDegree.hard_for(n, sparsity, request.epsilon or 0).degree)
    return counting_bound(n, sparsity, degree)
