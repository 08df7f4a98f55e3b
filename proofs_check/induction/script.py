"""How proofs are written. None of this is trusted: it only hands hints to the kernel.

Nothing is built or proved until it is needed, and then only once in a process.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import TypeAlias

from specs.kernel import rules
from specs.kernel.notation import Definition, symbol
from specs.kernel.rules import Branch, Theorem
from specs.kernel.solver import USUAL, Effort, ask_z3
from specs.kernel.terms import Function, Operand, Sort, Symbol, Term, all_of, lift

__all__ = [
    "Changes",
    "Hint",
    "Lemma",
    "PlainProof",
    "Proof",
    "algebra",
    "calls",
    "defined",
    "lemma",
    "symbol",
    "unfold",
]

Changes: TypeAlias = Mapping[Symbol, Term]
# An instance of a theorem, an instance of the induction hypothesis, or a lemma wherever its pattern occurs.
Hint: TypeAlias = "Theorem | Changes | Lemma"

equation = cache(rules.equation)

# The functions that a proof unfolds only when it asks to, which keeps products out of the solver's way. So are counts.
_OPAQUE = {"floor_log", "power", "choose", "tail", "mean", "length", "bucket_of", "worst"}
_OPAQUE |= {"subsets", "succeeds", "success", "adds_up_to"}


def defined(sort: Sort, *, on: Term | None = None, opaque: bool = False) -> Callable[[Callable[..., Term]], Definition]:
    """The kernel's `defined`, with a hint for proofs."""

    def define(body: Callable[..., Term]) -> Definition:
        _OPAQUE.update([body.__name__] * opaque)
        return Definition(body, sort, on)

    return define


class Proof:
    """A statement and the argument for it, as a script writes them down."""

    def __init__(self) -> None:
        self.premises: list[Term] = []
        self.conclusion = Term(False)
        self.pattern: Term | None = None
        self._on: Term | None = None
        self._shared: list[Hint] = []
        self._cases: list[tuple[str, Term, tuple[Hint, ...]]] = []

    def assume(self, *premises: Term) -> None:
        self.premises += premises

    def show(self, *conclusions: Term, pattern: Term | None = None) -> None:
        """With a pattern, other proofs may cite the bare lemma: it applies wherever the pattern occurs."""
        self.conclusion, self.pattern = all_of(conclusions), pattern

    def induct(self, on: Term) -> Callable[..., Changes]:
        """The induction hypothesis. Calling it gives new values to some of the letters."""
        self._on = on
        return lambda **values: _changes(all_of([*self.premises, self.conclusion]), values)

    def using(self, *hints: Hint) -> None:
        """Hints for every case."""
        self._shared += hints

    def case(self, name: str, condition: Term, *hints: Hint) -> None:
        self._cases.append((name, condition, hints))

    def otherwise(self, name: str, *hints: Hint) -> None:
        self.case(name, Term(True), *hints)

    def check(self, name: str) -> Theorem:
        premise = all_of(self.premises)
        stated, cases = [premise, self.conclusion], []
        for title, condition, hints in self._cases or [(name, Term(True), ())]:
            stated.append(condition)
            cases.append(self._elaborate(title, condition, stated, [*self._shared, *hints]))
        return rules.prove(name, premise, self.conclusion, cases, self._on)

    def _unfolds(self, call: Term) -> bool:
        name: str = getattr(call.head, "name", "")
        return name not in _OPAQUE and not name.startswith("code_")

    def _elaborate(self, name: str, condition: Term, stated: list[Term], hints: list[Hint]) -> Branch:
        """Unfold each function in the statement once, and apply the bare lemmas."""
        facts = [unfold(call) for call in calls(stated) if self._unfolds(call)]
        facts += [hint for hint in hints if isinstance(hint, Theorem)]
        hypotheses = [hint for hint in hints if isinstance(hint, Mapping)]
        seen = [*stated, *(fact.statement for fact in facts)]
        seen += [term.substitute(changes) for changes in hypotheses for term in stated[:2]]
        for hint in hints:
            if isinstance(hint, Lemma):
                found = list(hint.instances_in(seen))
                facts += found
                seen += [fact.statement for fact in found]
        return Branch(name, condition, facts, hypotheses)


class PlainProof(Proof):
    """One that unfolds nothing by itself."""

    def _unfolds(self, call: Term) -> bool:
        return False


class Lemma:
    def __init__(self, script: Callable[[Proof], None]) -> None:
        self.name, self._script = script.__name__, script
        self._instances: dict[object, Theorem] = {}  # a proof of code cites the same ones for goal after goal

    @cached_property
    def proof(self) -> Proof:
        self._script(proof := Proof())
        return proof

    @cached_property
    def theorem(self) -> Theorem:
        return self.proof.check(self.name)

    def __call__(self, **values: Operand) -> Theorem:
        """The lemma with new values for some of its letters. The others stand for themselves."""
        try:
            return self._instance(_changes(self.theorem.statement, values))
        except rules.Rejected as rejected:
            if not _failures:
                raise
            _failures[-1].append(str(rejected))
            return algebra(show=Term(True))

    def instances_in(self, terms: Iterable[Term]) -> Iterator[Theorem]:
        if (pattern := self.proof.pattern) is None:
            raise ValueError(f"{self.name} has no pattern, so cite it with values: {self.name}(…)")
        for call in calls(terms, pattern.head):
            changes: dict[Symbol, Term] = {}
            if _matches(pattern, call, changes):
                yield self._instance(changes)

    def _instance(self, changes: Changes) -> Theorem:
        key = tuple((letter, term.text, term.symbols) for letter, term in changes.items())
        if key not in self._instances:
            self._instances[key] = rules.instantiate(self.theorem, changes)
        return self._instances[key]


_failures: list[list[str]] = []


@contextmanager
def without_false_lemmas() -> Iterator[list[str]]:
    """Here a lemma that fails says nothing, and is noted. So the goal that needs it is the one to be named."""
    _failures.append([])
    try:
        yield _failures[-1]
    finally:
        _failures.pop()


def lemma(script: Callable[[Proof], None]) -> Lemma:
    return Lemma(script)


_unfolded: dict[object, Theorem] = {}


def unfold(call: Term) -> Theorem:
    """The defining equation of a function, at this call."""
    if not isinstance(function := call.head, Function):
        raise ValueError(f"{call} is not a call of a defined function")
    if (key := (call.text, call.symbols)) not in _unfolded:
        changes = dict(zip(function.parameters, call.arguments, strict=True))
        _unfolded[key] = rules.instantiate(equation(function), changes)
    return _unfolded[key]


def from_facts(
    facts: Sequence[Theorem], *premises: Term, show: Term, effort: Effort = USUAL, kind: str = "step"
) -> Theorem:
    """A step that needs no name."""
    texts = [*(each.text for each in (*premises, show)), *(fact.statement.text for fact in facts)]
    kind = "nlsat" if "nlsat" in effort.tactic else kind  # so that an exported file says how Z3 decides it
    name = f"{kind} {hashlib.sha256(' '.join(texts).encode()).hexdigest()[:12]}"
    return rules.prove(name, all_of(premises), show, [Branch(name, Term(True), facts)], None, effort)


def concluded(goal: Term, *facts: Theorem) -> Theorem:
    """The very goal of a statement, from theorems that say as much in another form."""
    premise, conclusion = goal.arguments
    return from_facts(facts, premise, show=conclusion, kind="goal")


def without_vacuous_cases(theorem: Theorem) -> Theorem:
    """Soundness does not need this. It keeps a case from holding only because nothing meets its premises."""
    for title, text in theorem.obligations.items():
        if (answer := ask_z3(text.rpartition("(assert ")[0])) != "sat":
            raise rules.Rejected(f"{title}: the premises and hints must be satisfiable, and Z3 says {answer}")
    return theorem


_ALGEBRA = {"and", "or", "not", "=>", "=", "<", "<=", "+", "-", "*", "/"}
_steps: dict[str, Theorem] = {}


def algebra(*premises: Term, show: Term, atoms: Iterable[Term] = ()) -> Theorem:
    """A step of algebra, proved with a letter for each of `atoms` and for each term that is not arithmetic.

    Solvers are erratic with products among other terms, and reliable on such a step alone.
    """
    letters: dict[str, tuple[Symbol, Term]] = {}
    whole = {atom.text for atom in atoms}

    def general(term: Term) -> Term:
        plain = term.head in _ALGEBRA and term.arguments[0].sort in ("Bool", "Int", "Real")
        if not term.symbols or (plain and term.text not in whole):
            return Term(term.head, tuple(map(general, term.arguments)))
        return letters.setdefault(term.text, (_letter(len(letters), term.sort), term))[0]()

    premise, conclusion = general(all_of(premises)), general(show)
    if (text := f"{premise} {conclusion}") not in _steps:
        try:
            _steps[text] = from_facts([], premise, show=conclusion, kind="algebra")
        except rules.Rejected as rejected:
            raise rules.Rejected(f"{rejected}, of {premise} ⇒ {conclusion}") from None
    return rules.instantiate(_steps[text], dict(letters.values()))


@cache
def _letter(number: int, sort: Sort) -> Symbol:
    return Symbol(f"{sort.lower()}{number}", (), sort)


def calls(terms: Iterable[Term], of: object = None) -> list[Term]:
    """The distinct calls of defined functions within `terms`, from left to right. With `of`, only where that occurs."""
    seen: dict[str, Term] = {}
    pending = list(terms)[::-1]
    while pending:
        term = pending.pop()
        if term.text not in seen and (of is None or of in term.symbols):
            seen[term.text] = term
            pending += term.arguments[::-1]
    return [term for term in seen.values() if isinstance(term.head, Function)]


def _changes(statement: Term, values: Mapping[str, Operand]) -> Changes:
    letters = {symbol.name: symbol for symbol in statement.symbols if type(symbol) is Symbol}
    if unknown := values.keys() - letters.keys():
        raise ValueError(f"{', '.join(sorted(unknown))} does not occur in {statement}")
    return {letters[name]: lift(value, letters[name].sort) for name, value in values.items()}


def _matches(pattern: Term, term: Term, changes: dict[Symbol, Term]) -> bool:
    if type(pattern.head) is Symbol:
        return changes.setdefault(pattern.head, term).text == term.text
    pairs = zip(pattern.arguments, term.arguments, strict=False)
    return pattern.head == term.head and all(_matches(part, argument, changes) for part, argument in pairs)
