"""Ways to judge a procedure of the paper at a δ far too small to count its failures. They know nothing of its draws."""

from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature
from typing import Any

from learner import Oracle, Polynomial, Source
from learner.points import Bits
from specs.checks import BadLuck, Control, Procedure
from specs.recording import watched
from specs.stating.scopes import scope_of_cases
from specs.stating.ways import Sizes, Way, audit, for_others
from specs.support.blind_spots import Needle
from specs.support.stand_ins import broken
from specs.verdicts import Case

_X0 = Polynomial([(0,)])
MANY_RUNS = (100, 100, 400)  # at a δ of one attempt, where too few draws raise the failure rate only a little


def needles(ones: int, zeros: int, n: int = 32, delta: float = 1e-12, **promises: float) -> Case:
    """Each must keep the promises, and 0 must be a wrong answer for it."""
    return {"n": n, **promises, "delta": delta, "needle": Needle(ones, zeros)}


def on_zero(
    learner: Procedure,
    *cases: Case,
    inner: Procedure | None = None,
    runs: Sizes = (16, 40, 200),
    control: Control | None = None,
) -> Way:
    """The blind spots of a learner's runs on the box 0."""

    def learns_zero(run: Procedure, n: int, seed: int, watch: Callable[[Bits], None], **given: Any) -> bool:
        return not run(watched(Polynomial(), n, watch), *filter(None, [inner]), **given, source=Source(seed))

    ignored = broken("δ is ignored", learner, delta=lambda _: 1 / 3)
    way = audit(*cases, runs=runs, control=control or ignored)
    return lambda _, **settings: way(_about(learner, learns_zero), **settings)


def under_bad_luck(
    procedure: Procedure, right: Callable[[Any], bool] = lambda h: h == _X0, inner: Procedure | None = None, **case: Any
) -> Way:
    """Runs on the box x0, which draws that are all 0 hide."""

    def is_right(run: Procedure, n: int, source: Source, **given: Any) -> bool:
        return right(run(Oracle.of(_X0, n), *filter(None, [inner]), **given, source=source))

    floored = broken("δ floored at 1%", procedure, delta=lambda delta: max(delta, 0.01))
    check = partial(BadLuck, _about(procedure, is_right), cases=[case], scope=scope_of_cases([case]))
    return for_others(lambda _, control, **settings: check(control=floored, **settings))


def _about(procedure: Procedure, statement: Callable[..., bool]) -> Callable[..., bool]:
    """The statement's first argument becomes a keyword with the procedure's name, by which another replaces it."""
    name = procedure.__name__

    def named(**case: Any) -> bool:
        return statement(case.pop(name, procedure), **case)

    vars(named)["__signature__"] = Signature([Parameter(name, Parameter.KEYWORD_ONLY, default=procedure)])
    return named
