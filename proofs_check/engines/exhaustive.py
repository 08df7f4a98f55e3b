"""The real code on every case of a small, stated set."""

from proofs_check.engines.base import EngineSettings, Evidence, Statement, judge, run
from specs.checks import Exhaustive
from specs.stating.scopes import as_run
from specs.verdicts import NO_CONCLUSION, Undecided


@run.register
def _(check: Exhaustive, statement: Statement, settings: EngineSettings) -> Evidence:
    size = check.size.at(settings.profile)
    concluded = sum(judge(check, statement, case) for case in check.cases(size))
    if not concluded:
        raise Undecided(NO_CONCLUSION)
    return Evidence("bounded", f"{as_run(check.scope, check.cases, size)} ({concluded:,} cases)")
