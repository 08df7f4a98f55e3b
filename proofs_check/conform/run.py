"""Try each case on fresh targets, retry the targets that go wrong, and shrink those that are convicted."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from learner import Source
from learner.protocol import SEED_LIMIT, TaskKind
from proofs_check.betting import Bet
from proofs_check.binomial import alarm_count, detectable_rate
from proofs_check.conform.blind_spots import conviction, would_fool
from proofs_check.conform.cases import Scenario
from proofs_check.conform.costs import count_queries
from proofs_check.conform.evidence import (
    BLIND_SPOTS_FALSE_ALARM,
    POOLED_FALSE_ALARM,
    RETRIES_FALSE_ALARM,
    SequentialTest,
    suspect_rate,
)
from proofs_check.conform.judge import Finding, Problem
from proofs_check.conform.program import ProgramUnderTest, Trial
from proofs_check.conform.results import CaseResult, Failure
from proofs_check.conform.shrink import shrink
from proofs_check.reports.progress import progress
from specs.support.blind_spots import Watch

POOLED = "overall"
INTERRUPTED = "the run was interrupted"
_MOST_RESTARTS = 10


@dataclass(frozen=True)
class Thoroughness:
    """What a profile means here. `odds` sets the failure rate that retries look for (see `suspect_rate`)."""

    trial_factor: int
    odds: float
    timeout: float
    has_large_cases: bool


EFFORT = {
    "quick": Thoroughness(trial_factor=1, odds=8, timeout=20, has_large_cases=False),
    "default": Thoroughness(trial_factor=4, odds=5, timeout=60, has_large_cases=True),
    "deep": Thoroughness(trial_factor=25, odds=3, timeout=300, has_large_cases=True),
}


class Examination:
    """Targets, the program's seeds and the order of tasks come from separate streams of one hidden seed."""

    def __init__(self, program: ProgramUnderTest, effort: Thoroughness, *, seed: int, shrink_seconds: float) -> None:
        self._program = program
        self._effort = effort
        self._seed = seed
        self._shrink_seconds = shrink_seconds
        self._task_seeds = self._stream("task seeds")
        self._samples = Source(self._stream("samples").getrandbits(64))
        self._restarts = 0
        self.stopped: str | None = None

    def cases(self, cases: Sequence[Scenario], most_trials: int | None) -> Iterator[list[CaseResult]]:
        """The results for each kind of task in turn. After Ctrl-C, what is left is unfinished."""
        counts = {case: int(min(case.trials * self._effort.trial_factor, most_trials or math.inf)) for case in cases}
        retries_alarm = RETRIES_FALSE_ALARM / sum(counts.values())
        bets_alarm = BLIND_SPOTS_FALSE_ALARM / max(1, sum(bool(case.needle) for case in cases))
        for kind in dict.fromkeys(case.request.kind for case in cases):
            results = {
                case: CaseResult(case.name, kind, case.request.delta) for case in cases if case.request.kind is kind
            }
            counted = [result for case, result in results.items() if not case.needle]
            try:
                self._try_all(results, counts, retries_alarm, bets_alarm)
                self._shrink_one_of_each_verdict(list(results.values()))
                for result in results.values():
                    if result.verdict is Finding.PASSED:
                        count_queries(result)
            except KeyboardInterrupt:
                self.stopped = INTERRUPTED
            is_clear = counted and all(result.verdict is Finding.PASSED for result in counted)
            yield [*results.values(), *([_pooled(counted, self._test(counted[0].delta, 1))] if is_clear else [])]

    def replay(self, problem: Problem) -> CaseResult:
        """Run the task line as it is given, and then with new seeds until the evidence is clear."""
        start = time.monotonic()
        result = CaseResult(f"{problem.request.kind}/replay", problem.request.kind, problem.request.delta)
        result.trials.append(first := self._program.run(problem, self._samples))
        result.verdict = Finding.PASSED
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

    def _try(self, problem: Problem, watch: Watch | None = None) -> Trial:
        request = replace(problem.request, seed=self._task_seeds.randrange(SEED_LIMIT))
        return self._program.run(replace(problem, request=request), self._samples, watch)

    def _try_all(
        self, results: dict[Scenario, CaseResult], counts: dict[Scenario, int], retries_alarm: float, bets_alarm: float
    ) -> None:
        """The cases of one kind of task, mixed, so that their order tells a program nothing."""
        kind, queue = next(iter(results)).request.kind, [case for case in results for _ in range(counts[case])]
        self._stream(f"order of {kind}").shuffle(queue)
        streams = {case: self._stream(case.name) for case in results}
        bets = {case: Bet(case.request.delta, counts[case], bets_alarm) for case in results if case.needle}
        with progress(kind) as show:
            for done, case in enumerate(queue, 1):
                result, rng = results[case], streams[case]
                if self.stopped:
                    return
                if result.verdict is Finding.UNFINISHED:
                    # A case has seeds of its own, so that it goes the same way when it is chosen alone.
                    self._task_seeds = self._stream(f"seeds {len(result.trials)} of {case.name}")
                    start = time.monotonic()
                    self._try_once(case, result, rng, self._test(result.delta, retries_alarm), bets.get(case))
                    result.seconds += time.monotonic() - start
                if result.verdict is Finding.UNFINISHED and len(result.trials) == counts[case]:
                    result.verdict = Finding.PASSED
                show(done, sum(each.verdict.failed for each in results.values()), len(queue))

    def _try_once(self, case: Scenario, result: CaseResult, rng: Random, test: SequentialTest, bet: Bet | None) -> None:
        problem, before = Problem(case.request, case.draw(rng, case.request)), self._program.last_problem
        watch = None
        if case.needle and bet:
            seed = self._stream(f"needles of {case.name}").getrandbits(64)
            watch = Watch(case.needle, case.request.n, bet.needles, seed)
        result.trials.append(trial := self._try(problem, watch))
        if trial.verdict is not Finding.PASSED:
            self._follow_up(result, trial, test, before)
        if watch and bet and result.verdict is Finding.UNFINISHED:
            bet.record(would_fool(watch, trial))
            if bet.convicts:
                result.verdict, result.failure = Finding.WRONG, conviction(watch, trial, bet)
            elif bet.is_over:
                result.verdict, result.catches = Finding.PASSED, bet.detects
        self._restarts += not self._program.is_running
        if result.verdict is Finding.HUNG:
            self.stopped = "the run stopped at the first hang"
        elif self._restarts >= _MOST_RESTARTS:
            self.stopped = f"the run stopped when the program had broken off {_MOST_RESTARTS} times"

    def _follow_up(self, result: CaseResult, first: Trial, test: SequentialTest, before: Problem | None = None) -> None:
        last, failures, tries = self._retry(first, test, before=before)
        result.retries += tries - 1
        if last.verdict is not Finding.PASSED:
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
            if trial.verdict is Finding.PASSED:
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
        failed = [(result, result.failure) for result in results if result.failure and not result.failure.blind_spots]
        failed.sort(key=lambda pair: (pair[1].tries, pair[1].example.problem.request.n), reverse=True)
        for result, failure in {result.verdict: (result, failure) for result, failure in failed}.values():
            if self._shrink_seconds and self.stopped != INTERRUPTED:
                smallest = self._shrink(failure)
                result.failure = smallest if self._recurs(smallest.example) else replace(failure, recurs=False)

    def _recurs(self, example: Trial) -> bool:
        """Whether a replay would show the failure, which may instead be due to the tasks that came before."""
        if example.verdict is Finding.HUNG:  # To see it again would cost another time-out.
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


def _pooled(results: Sequence[CaseResult], test: SequentialTest) -> CaseResult:
    """All first tries together, for failures spread too thinly to convict any one target."""
    kind, trials = results[0].kind, [trial for result in results for trial in result.trials]
    pooled = CaseResult(f"{kind}/{POOLED}", kind, test.delta, Finding.PASSED, trials)
    missed, alarm = pooled.missed, alarm_count(len(trials), test.delta, POOLED_FALSE_ALARM / len(TaskKind))
    if len(missed) >= alarm:
        pooled.verdict, pooled.failure = missed[0].verdict, Failure(missed[0], len(missed), len(trials))
    else:
        by_count = detectable_rate(len(trials), alarm) if alarm <= len(trials) else math.inf
        # A first try must fail, and then its retries must not clear the target.
        by_retries = max(test.suspect, (1 - 0.01 ** (1 / len(trials))) / (1 - test.miss))
        pooled.catches = min(by_count, by_retries, 1)
    return pooled
