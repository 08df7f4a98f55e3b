"""The query log, from outside: what the box was asked, beside what the file holds."""

import random
from collections.abc import Iterable
from contextlib import closing, suppress
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import joblib

from learner import BudgetError, Oracle, OracleError, Polynomial, learn, running
from learner.boxes import Meter, log, log_index, meter
from learner.points import from_rows, to_rows
from learner.settings import Settings
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import among, between, grid, listed
from specs.stating.ways import exhaustive, rate, sampled
from specs.strategies import seeds
from specs.support.sizes import Along, UpTo, log_uniform
from specs.support.stand_ins import broken
from specs.verdicts import require

CLAIM = Claim(
    id="log",
    title="The query log loses no answer, and confirms none",
    says="However a run ends, its log holds each answer that the box gave, whole, below all that it held before. "
    "With one job, an answer is in the file before the box is called again, so it outlasts a kill too. A run "
    "on a log returns the polynomial of the box as it is now, or an error.",
    latex=[r"\mathrm{log}_{\mathrm{after}} = \mathrm{log}_{\mathrm{before}} \cup \{(x, f(x)) : x\ \mathrm{asked}\}"],
    trusts=["oracle", "stop-rule"],
    covers=[log, log_index],
)
QUIET: dict[str, Any] = {"degree": 2, "output": 1, "progress": False}


def answers_in(lines: Iterable[str]) -> set[tuple[int, str]]:
    """The format as the manual gives it, read apart from the code that writes it."""
    fields = (line.split() for line in lines if not line.startswith(("sparsepoly-log", "run")))
    return {(int(point, 16), answer) for point, answer in fields}


class TwoOutputs:
    """It answers x0 and x0·x(n−1) + 1, keeps what it has answered, and dies after so many answers."""

    def __init__(self, n: int, lifetime: int = 10**9) -> None:
        self.n, self.lifetime, self.answered = n, lifetime, list[tuple[int, str]]()

    def __call__(self, point: int) -> list[int]:
        if len(self.answered) == self.lifetime:
            raise OSError("the box has died")
        bits = [point & 1, point & point >> self.n - 1 & 1 ^ 1]
        self.answered.append((point, f"{bits[0]}{bits[1]}"))
        return bits


def _last_line_lost(box: Oracle, *, log: Path, **asked: Any) -> None:
    try:
        learn(box, log=log, **asked)
    finally:
        log.write_text("".join(log.read_text().splitlines(keepends=True)[:-1]))


@CLAIM.statement(
    sampled(
        n=log_uniform(2**17),
        ending=among("budget", "death", "none"),
        after=log_uniform(200),
        batch=among(False, True),
        seed=seeds,
        examples=(12, 60, 600),
    ),
    control=Control("the last line is lost", learn=_last_line_lost),
    reference_only=True,
)
def keeps(n: int, ending: str, after: int, batch: bool, seed: int, *, learn: Procedure = learn) -> None:
    """Over two runs, each of which may be cut short, the log gains just the box's whole answers and changes no line."""
    with TemporaryDirectory() as folder:
        path, before, answered = Path(folder, "log"), "", set[tuple[int, str]]()
        for run in range(2):
            # A batch that dies has returned none of its answers.
            box = TwoOutputs(n, after if ending == "death" and not batch else 10**9)
            oracle = Oracle.from_int(box, n)
            if batch:
                oracle = Oracle.from_batch(lambda points, box=box: list(map(box, from_rows(points))), n)  # type: ignore[misc]
            budget = {"max_queries": 30 + after} if ending == "budget" or n > 1000 else {}
            with suppress(BudgetError, OracleError):
                learn(oracle, log=path, seed=seed + run, **QUIET, **budget)
            text, answered = path.read_text(), answered | set(box.answered)
            require(text.startswith(before), "a line of the log was changed")
            held, before = answers_in(text.splitlines()), text
            require(held == answered, f"{len(answered - held)} answers are lost, and {len(held - answered)} made up")


@CLAIM.statement(
    exhaustive(Along(log, meter, points=UpTo(2**10), asked=("singly", "in turn", "in batches"))),
    control=Control("a line is held back", on_disk=lambda lines: lines[:-1]),
)
def at_once(points: int, asked: str, *, on_disk: Procedure = list) -> None:
    """With one job, a box that reads the file whenever it is called finds all its earlier answers there. So a run
    that is killed, and closes nothing, has kept them. That holds of a new log and of a resumed one.
    """
    answered, held, late = set[tuple[int, str]](), set[tuple[int, str]](), list[int]()

    def box(batch: list[int]) -> list[int]:
        if not any(late):  # after that, the next line may be half read
            held.update(answers_in(line for line in on_disk(file.readlines()) if line.endswith("\n")))
            late.append(len(answered - held))
        answered.update((point, str(point % 2)) for point in batch)
        return [point % 2 for point in batch]

    oracle = Oracle.from_int(lambda x: box([x])[0], 16)
    if asked == "in batches":
        oracle = Oracle.from_batch(lambda x: box(from_rows(x)), 16)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "log")).touch()
        with path.open() as file:
            for fresh in range(points), range(points, points + 3):
                with running.start_run(oracle, None, Settings(log=path, seed=0, progress=False)) as run:
                    if asked == "singly":
                        for point in fresh:
                            run.meter.whole_answer(point)
                    else:
                        for batch in fresh[:-1], fresh[-1:]:
                            run.meter.whole_answers(to_rows(batch, 16))
                    box([])
    require(not any(late), f"the file lacks {max(late):,} of the answers so far, which a killed run would lose")


FAULTS: dict[str, Any] = {
    "a 7": 7,
    "None": None,
    "a crash": OSError(),
    "an exit": SystemExit(),
    "Ctrl-C": KeyboardInterrupt(),
}


@CLAIM.statement(
    exhaustive(
        grid(batch=(False, True), fault=FAULTS, place=(0, 4, 8), jobs=(1,))
        + grid(batch=(False, True), fault=("a 7", "a crash"), place=(4,), jobs=(3,))
    ),
    control=Control("the last answer is lost", kept=lambda lines: lines[:-1]),
)
def broken_off(batch: bool, fault: str, place: int, jobs: int, *, kept: Procedure = list) -> None:
    """However the box fails at one of nine points, the log has each good answer that it returned, before or after
    that one, and each point that the box was given is counted.
    """
    given, answered = list[int](), set[tuple[int, str]]()

    def box(points: list[int]) -> list[Any]:
        given.extend(points)
        if place in points and isinstance(FAULTS[fault], BaseException):
            raise copy(FAULTS[fault])
        answered.update((point, str(point % 2)) for point in points if point != place)
        return [FAULTS[fault] if point == place else point % 2 for point in points]

    oracle = Oracle.from_batch(lambda x: box(from_rows(x)), 4) if batch else Oracle.from_int(lambda x: box([x])[0], 4)
    with TemporaryDirectory() as folder, joblib.parallel_config("threading"):
        chosen = Settings(log=(path := Path(folder, "log")), jobs=jobs, progress=False)
        with suppress(OracleError, KeyboardInterrupt), running.start_run(oracle, None, chosen) as run:
            run.meter.whole_answers(to_rows(range(9), 4))
            require(False, "the fault goes unnoticed")
        held = answers_in(kept(path.read_text().splitlines()))
    require(held == answered, f"{len(answered - held)} answers are lost, and {len(held - answered)} made up")
    require(oracle.queries == len(given), f"it counts {oracle.queries} queries for {len(given)} points")


@CLAIM.statement(
    sampled(n=between(2, 70), thousandths=between(0, 1000), seed=seeds, examples=(10, 60, 600)),
    exhaustive(grid(n=[9], thousandths=range(0, 300, 25), seed=[0])),
    control=broken("a rerun starts a new log", learn, log=lambda path: path.write_text("") or path),
    reference_only=True,
)
def resumes(n: int, thousandths: int, seed: int, *, learn: Procedure = learn) -> None:
    """A log that was cut at any byte keeps its whole lines, and a run on it gives the box's polynomial."""
    with TemporaryDirectory() as folder:
        asked = {"log": (path := Path(folder, "log")), "seed": seed, "delta": 1e-10, **QUIET}
        learn(Oracle.from_int(TwoOutputs(n), n), **asked)
        text = path.read_text()
        path.write_text(cut := text[: len(text) * thousandths // 1000])
        asked["seed"] = seed + 1  # so that a run which started afresh could not write the same lines
        h = learn(Oracle.from_int(TwoOutputs(n), n), **asked).polynomial
        require(h == Polynomial([(0, n - 1), ()]), f"the resumed run returned {h}")
        require(path.read_text().startswith(cut.rpartition("\n")[0]), "a whole line of the log was lost")


@CLAIM.statement(
    exhaustive(
        Along(log, log_index, meter, n=UpTo(2**20, least=16), lines=UpTo(2**12), width=UpTo(2**17), gap=UpTo(2**26))
    ),
    exhaustive(listed({"lines": 2**14})),
    control=Control("points known by 8 bits", known_by=lambda point: point % 256),
)
def recalls(n: int = 64, lines: int = 3, width: int = 2, gap: int = 0, *, known_by: Procedure = int) -> None:
    """A log that one batch has written, after `gap` bytes, gives back each answer and none at as many other points.
    The next run gets a stream of its own, and builds on just those answers.
    """
    chance = random.Random(n)
    points = list({chance.getrandbits(n) for _ in range(2 * lines + 2)})
    held = {point: chance.getrandbits(width) for point in points[::2]}
    answers = dict(zip(held, map(bytes, to_rows([*held.values()], width)), strict=True))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "log")).write_text(f"sparsepoly-log format=1 n={n} seed=0\n{' ' * gap}\n")
        streams = list[int]()
        for part in [*held][:-1], [*held][-1:], []:
            with closing(log.Log(path, n)) as opened:
                streams.append(opened.begin(0, {"run": len(streams)}))
                box = Oracle.from_batch(lambda x: to_rows([held[point] for point in from_rows(x)], width), n)
                if part:
                    Meter(box.adapter, log=opened).whole_answers(to_rows(part, n))
                    continue
                recalled = [opened.recall(known_by(point)) for point in points]
                require(recalled == list(map(answers.get, points)), "a point does not get its own answer")
                require(dict(opened.earlier()).items() <= answers.items(), "it builds on answers that were not given")
        require(streams[2] not in streams[:2], f"three runs have the streams {streams}")


@CLAIM.statement(
    exhaustive(Along(log, log_index, running, lines=UpTo(129))),
    control=Control("as if there were no noise", noise=0),
    reference_only=True,
)
def repeats(lines: int, *, noise: float = 0.1) -> None:
    """Of a noisy box's many answers at one point, a resumed run gets each once. A run with other settings gets none,
    and has draws of its own.
    """
    given, starts = [bytes([line % 3 == 0]) for line in range(lines + 1)], list[bytes]()
    with TemporaryDirectory() as folder:
        for delta, expected in (0.1, []), (0.1, given), (0.2, []):
            chosen = Settings(log=Path(folder, "log"), seed=0, noise=noise, delta=delta, progress=False)
            with running.start_run(lambda _: 0, 9, chosen) as run:
                assert run.meter.log
                recalled = list(filter(None, (run.meter.log.recall(5) for _ in range(lines + 2))))
                require(recalled == expected, f"it gets {len(recalled):,} answers, not just its {len(expected):,}")
                if not starts:
                    run.meter.log.record([5] * len(given), given if noise else [b"\0"] * len(given))
                starts.append(run.source.bits(0.5, 128).tobytes())
    require(
        starts[0] == starts[1] != starts[2], "a new run repeats the draws of an earlier one, or a resumed one does not"
    )


@CLAIM.statement(
    rate(
        *({"n": n, "same_seed": same, "delta": 1e-10} for n in (6, 60) for same in (True, False)), trials=(6, 20, 200)
    ),
    control=Control("logged answers confirm", learn=lambda box, **asked: learn(box, **asked, trust_answers=True)),
    reference_only=True,
)
def changed_box(n: int, same_seed: bool, delta: float, seed: int, *, learn: Procedure = learn) -> bool:
    """If one monomial of the box has changed since the log was written, a wrong polynomial is returned with
    probability at most δ.
    """
    old, new = Polynomial([(0, 1, 2, 3), (5,)]), Polynomial([(0, 1, 2, 4), (5,)])
    with TemporaryDirectory() as folder, suppress(ValueError, OracleError):
        asked = {"n": n, "degree": 4, "delta": delta, "log": Path(folder, "log"), "progress": False}
        learn(old, seed=seed, **asked)
        return bool(learn(new, seed=seed + (not same_seed), **asked).polynomial == new)
    return True
