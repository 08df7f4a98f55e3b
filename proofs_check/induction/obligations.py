"""The queries on which theorems rest, and a second solver's word on them."""

import multiprocessing
import os
import re
import resource
from functools import cache, partial
from importlib.util import find_spec

from proofs_check.induction.library.meanings import MEANING_OF
from specs.checks import Profile
from specs.kernel.rules import Theorem
from specs.kernel.solver import PRELUDE
from specs.verdicts import Undecided

# cvc5's limits for one obligation
STEPS, SECONDS = 300_000, 5
_ANSWERS = {"sat": 10, "unsat": 20}  # as exit statuses


def obligations(*theorems: Theorem) -> dict[str, str]:
    """All that the theorems rest on, as SMT-LIB by title, with the proofs that its words mean what they should."""
    found: dict[str, str] = {}
    seen: set[Theorem] = set()

    def visit(each: Theorem) -> None:
        if each not in seen:
            seen.add(each)
            for used in each.uses:
                visit(used)
            for title, text in each.obligations.items():
                if found.setdefault(title, text) != text:
                    raise ValueError(f"two obligations have the title {title}")

    for theorem in theorems:
        visit(theorem)
        for definition, meaning in MEANING_OF.items():
            if definition.function in theorem.statement.symbols:
                visit(meaning.theorem)
    return found


def confirmed(discharged: dict[str, str], profile: Profile, *, may_give_up: bool = False) -> str:
    """For a scope: how many obligations there are, and which solvers have discharged them."""
    count = f"{len(discharged)} obligations"
    if not has_cvc5():
        return f"{count}, by Z3 alone (cvc5 is not installed)"
    if profile == "quick":
        return f"{count}, by Z3 alone (the quick profile does not ask cvc5)"
    given_up = 0
    for title, text in discharged.items():
        if (answer := ask_cvc5(text)) == "sat" or (answer != "unsat" and not may_give_up):
            raise Undecided(f"{title}: Z3 says unsat, and cvc5 says {answer}")
        given_up += answer != "unsat"
    return f"{count}, by Z3 and {f'all but {given_up} ' * bool(given_up)}again by cvc5"


def has_cvc5() -> bool:
    return find_spec("cvc5") is not None


@cache
def ask_cvc5(text: str) -> str:
    """sat, unsat or unknown, by the cheapest of its methods that can tell."""
    attempts = [partial(_ask_cvc5, text, "light", STEPS), partial(_ask_cvc5, text, "full", STEPS)]
    if not re.search(r"declare-fun \S+ \(\w|\((to_int|exponential|logarithm) ", text.replace(PRELUDE, "")):
        by_coverings = [partial(_by_coverings, text, lemmas) for lemmas in ("none", "light")]
        attempts = [partial(_ask_cvc5, text, "light", STEPS // 30), *by_coverings, *attempts]
    return next((answer for attempt in attempts if (answer := attempt()) in ("sat", "unsat")), "unknown")


def _by_coverings(text: str, lemmas: str) -> str:
    """They decide pure algebra, as a rule at once. But they count no steps, and only a signal stops them."""

    def work() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
        os._exit(_ANSWERS.get(_ask_cvc5(text, lemmas, STEPS, coverings=True), 1))

    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    process.join()
    return next((answer for answer, status in _ANSWERS.items() if status == process.exitcode), "unknown")


def _ask_cvc5(text: str, lemmas: str, steps: int, *, coverings: bool = False) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in {"rlimit": str(steps), "nl-ext": lemmas, "nl-cov": str(coverings).lower()}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "obligation")
    replies = []
    while not (command := parser.nextCommand()).isNull():
        replies.append(command.invoke(solver, parser.getSymbolManager()))
    return "".join(replies).strip()
