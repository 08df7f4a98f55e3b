"""The runner's end of the protocol: set a program one task, and play its black box until it answers."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from learner import Source
from learner.boxes.process import Fault, Process, ProcessError
from learner.points import Bits
from learner.protocol import QUERY, REPLY, SKIP, Reply, answer_lines, quote, read_points, read_reply
from proofs_check.conform.judge import Finding, Judgement, Problem, judge

_VERDICTS = {Fault.ENDED: Finding.CRASHED, Fault.LONG_LINE: Finding.MALFORMED}
_NOISY = 1 << 20
# Parsing takes many times the memory of the text, and the runner keeps every trial.
_LONGEST_ANSWER = 1 << 20
_KEPT = 10_000


@dataclass(frozen=True)
class Trial:
    """`answer` is the start of what the program wrote. `reply` is its meaning, kept if it is wrong or was watched."""

    problem: Problem
    judgement: Judgement
    queries: int
    answer: str | None = None
    reply: Reply = None
    stderr: str = ""

    @property
    def verdict(self) -> Finding:
        return self.judgement.verdict


class ProgramUnderTest:
    """A command under test. One process takes task after task; a new one starts when it has broken off."""

    def __init__(self, argv: Sequence[str], timeout: float) -> None:
        self.argv = argv
        self.timeout = timeout
        self.notes: list[str] = []
        self.last_problem: Problem | None = None
        self._process: Process | None = None
        self._answered = 0
        self._queries = 0

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def run(self, problem: Problem, source: Source, watch: Callable[[Bits], None] | None = None) -> Trial:
        """`source` is for sampling a distance, should that be needed. `watch` is shown each batch of queries."""
        if self._process is None:
            self._process, self._answered = Process(self.argv), 0
        process, self._queries, self.last_problem = self._process, 0, problem
        try:
            answer = self._exchange(process, problem, watch)
        except _BreachError as breach:
            self._process = None
            process.close(0)
            judgement = Judgement(breach.verdict, str(breach))
            return Trial(problem, judgement, self._queries, stderr=process.stderr_tail)
        self._answered += 1
        if answer == SKIP and not self._queries:
            return Trial(problem, Judgement(Finding.SKIPPED), 0)
        try:
            if answer == SKIP:
                raise ValueError("a task may be skipped only before any query")
            if len(answer) > max(_LONGEST_ANSWER, 16 * problem.request.sparsity * problem.request.n):
                raise ValueError(f"the answer has {len(answer):,} characters, far more than a right one needs")
            reply = read_reply(answer, problem.request)
        except ValueError as error:
            return Trial(problem, Judgement(Finding.MALFORMED, str(error)), self._queries, answer[:_KEPT])
        judgement = judge(problem, reply, source)
        kept = reply if judgement.verdict is Finding.WRONG or watch else None
        return Trial(problem, judgement, self._queries, answer[:_KEPT], kept)

    def close(self) -> None:
        """End the program's input, and note what was amiss without spoiling an answer."""
        if (process := self._process) is None:
            return
        self._process, ending = None, process.close()
        if ending.status is None:
            self.notes.append("the program did not exit when its input ended, and was killed")
        elif ending.status < 0:
            self.notes.append(f"the program was killed by signal {-ending.status} when its input ended")
        elif ending.status:
            self.notes.append(f"the program exited with status {ending.status} when its input ended")
        if ending.strays:
            self.notes.append(f"child processes outlived the program, and were killed: {ending.strays}")
        if process.stderr_size > _NOISY:
            self.notes.append(f"the program wrote {process.stderr_size >> 20} MiB to standard error")

    def _exchange(self, process: Process, problem: Problem, watch: Callable[[Bits], None] | None) -> str:
        deadline = time.monotonic() + self.timeout
        try:
            process.send(f"{problem.request}\n".encode())
            while (heard := time.monotonic()) < deadline:
                lines = [line for line in process.read(deadline) if line.strip()]
                queries = [line[len(QUERY) :] for line in takewhile(_is_query, lines)]
                if queries:
                    process.send(answer_lines(problem.target, queries, problem.request.n))
                    self._queries += len(queries)
                    if watch:
                        watch(read_points(queries, problem.request.n))
                if rest := lines[len(queries) :]:
                    return _final_answer(rest)
        except ValueError as error:
            raise _BreachError(Finding.MALFORMED, str(error)) from None
        except ProcessError as error:
            if error.fault is not Fault.TIMEOUT:
                raise _BreachError(_VERDICTS.get(error.fault, Finding.HUNG), self._explain(error)) from None
            if deadline - heard > self.timeout / 2:
                raise _BreachError(Finding.HUNG, f"{error} If it is only slow, raise --timeout") from None
        raise _BreachError(
            Finding.HUNG,
            f"the program gave no answer within {self.timeout:g} s, after {self._queries:,} queries."
            " If it is only slow, raise --timeout or cap the sizes",
        )

    def _explain(self, error: ProcessError) -> str:
        if error.fault is Fault.ENDED and self._answered == 1 and not self._queries:
            return f"{error}, after one task; it must read tasks until its input ends"
        return str(error)


class _BreachError(Exception):
    """The exchange cannot go on."""

    def __init__(self, verdict: Finding, reason: str) -> None:
        super().__init__(reason)
        self.verdict = verdict


def _is_query(line: bytes) -> bool:
    return line.startswith(QUERY)


def _final_answer(lines: list[bytes]) -> str:
    first, *extra = lines
    if not first.startswith(REPLY):
        raise ValueError(f"the line {quote(first)} begins with neither '? ' nor '! '; debug to standard error")
    if extra:
        raise ValueError(f"the line {quote(extra[0])} came after the answer")
    return first[len(REPLY) :].decode(errors="replace").strip()
