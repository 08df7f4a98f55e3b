"""Hypothesis: the real code on generated cases, shrunk on failure."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from hypothesis.errors import Flaky, Unsatisfiable

from proofs_check.engines.base import EngineSettings, Evidence, Statement, judge, run
from specs.checks import Sampled
from specs.verdicts import NO_CONCLUSION, Case, Undecided
from specs.vocabulary.concrete import TIES
from specs.vocabulary.domains import cases, describe_cases
from specs.vocabulary.statements import SampledFormula, formula

# A control stops at its first failure, so a high limit costs nothing and keeps luck out of the verdict.
CONTROL_EXAMPLES = 5000


@run.register
def _(check: Sampled, statement: Statement, settings: EngineSettings) -> Evidence:
    given = st.fixed_dictionaries(dict(check.given)) if isinstance(check.given, Mapping) else check.given
    return Evidence("sampled", f"{sample(check, statement, given, settings)} examples; {check.scope}")


@run.register
def _(check: SampledFormula, statement: Statement, settings: EngineSettings) -> Evidence:
    if settings.is_control and settings.profile == "quick" and check.control.witness is not None:
        judge(check, statement, check.control.witness)  # the other profiles show that the generator finds one too
    stated = formula(statement)
    examples = sample(check, statement, cases(stated.variables, check.dense), settings)
    ties = "" if stated.is_rational else f"; {TIES}"
    return Evidence("sampled", f"{examples} examples; {describe_cases(stated.variables, check.dense)}{ties}")


@contextmanager
def _scratch_storage() -> Iterator[None]:
    """Even without a database, Hypothesis caches files under .hypothesis/ in the current folder."""
    if "HYPOTHESIS_STORAGE_DIRECTORY" in os.environ:
        yield
        return
    home = storage_directory(intent_to_write=False)
    with TemporaryDirectory() as scratch:
        set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            set_hypothesis_home_dir(getattr(home, "path", None) or str(home))  # a plain path in older releases


def sample(
    check: Sampled | SampledFormula, statement: Statement, given: st.SearchStrategy[Case], settings: EngineSettings
) -> int:
    """How many cases met the premise, which in a small space is fewer than were asked for."""
    concluded = 0

    @hypothesis.seed(settings.seed)
    @hypothesis.settings(
        max_examples=CONTROL_EXAMPLES if settings.is_control else check.examples.at(settings.profile),
        phases=[Phase.generate, Phase.shrink] if settings.wants_smallest else [Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(given)
    def holds(case: Case) -> None:
        nonlocal concluded
        hypothesis.assume(judge(check, statement, case))
        concluded += 1

    try:
        with _scratch_storage():
            holds()
    except Unsatisfiable:
        raise Undecided(NO_CONCLUSION) from None
    except Flaky as flaky:
        # An implementation that ignores its seed need not fail twice, but it did fail.
        raise next(iter(getattr(flaky, "exceptions", [flaky]))) from None
    return concluded
