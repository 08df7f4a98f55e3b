"""How the proof of a procedure is written. None of this is trusted: it only hands hints to the reader and the kernel.

A hint never names a local variable, so renaming one needs no change to a proof.
"""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from proofs_check.induction.library.counts import spelled_out
from proofs_check.induction.library.degrees import only_zero_has_negative_degree
from proofs_check.induction.library.polynomials import sparsity_is_natural, zero_is_zero
from proofs_check.induction.notation import n, real
from proofs_check.induction.script import Hint, PlainProof, algebra, calls, symbol, unfold, without_false_lemmas
from specs.guarantees import CONTRACTS, Contract
from specs.kernel.programs import source
from specs.kernel.programs.expressions import Interpreter, uncached
from specs.kernel.programs.goals import About, Choose, LoopHead, PathGoal, State
from specs.kernel.programs.values import TRUE, Partial, Read, Record, Value, leaves, variables
from specs.kernel.programs.walk import Proofs
from specs.kernel.rules import Rejected, Theorem
from specs.kernel.terms import Operand, Sort, Term, lift

__all__ = ["PROOFS", "At", "Call", "Loop", "ProgramProof", "code", "proves_program"]

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
_GLOSSES = {
    "the risk covers the potential on entry": "the loop has rounds enough, and its calls are safe enough, for the "
    "allowed chance of failure: ",
    "the risk covers the potential after a round": "a round makes the progress that the proof counts on: ",
}


class Loop(NamedTuple):
    """Hints for a loop, in terms of the variables that it carries and, in a `for`, the rounds that are `left`."""

    invariant: Term = TRUE
    risk: Term | None = None  # the potential. Without one, no round may add to the risk
    cost: Operand = 0  # of any round of a `for`, in queries, over what it takes from `credit`
    credit: Operand = 0
    variant: Term | None = None  # of a `while`: an integer that each round lowers, and that is not negative in one
    kept: Term | None = None


@dataclass(frozen=True, kw_only=True)
class Call:
    stake: Operand = 1  # how much more risk there is if the callee is wrong than if it is right
    ghosts: Mapping[str, Any] = field(default_factory=dict)  # terms for its guarantee's keyword-only parameters


class NotYet(Exception):
    """A hint speaks of something that has not happened on this path."""


class At:
    """A place on one path through a procedure. Each property gives terms, from the latest event of its kind."""

    def __init__(self, state: State, procedure: Any, goal: PathGoal | None = None) -> None:
        self.state, self.procedure, self.goal = state, procedure, goal

    def event(self, what: object) -> Any:
        """Of "start", "round", "next", "draw", "call", "interface" or "return", or of a procedure that has returned."""
        return _terms(self.values(what))

    def values(self, what: object) -> Mapping[str, Read]:
        for each, values in reversed(self.state.events):
            if each == what:
                return values
        raise NotYet(getattr(what, "__name__", what))

    def has(self, what: object) -> bool:
        return any(each == what for each, _ in self.state.events)

    def each(self, what: object) -> list["At"]:
        """The places just after each such event, in order. Of "round", the outer loop comes first."""
        events = self.state.events
        pasts = (events[: i + 1] for i, (each, _) in enumerate(events) if each == what)
        return [At(replace(self.state, events=past), self.procedure) for past in pasts]

    @property
    def arguments(self) -> Any:
        """Of the call that is being made, or was made last."""
        return self.event("call")

    @property
    def left(self) -> Any:
        """The rounds of a `for` that are left at its head, this one included."""
        return self.event("round").left

    @property
    def carried(self) -> Any:
        """What the loop changes, at its head: by the name of its kind, and then in the order of first assignment."""
        return self._by_kind("round")

    @property
    def next(self) -> Any:
        """The same, on arriving at the head."""
        return self._by_kind("next")

    @property
    def drawn(self) -> Any:
        return self.event("draw").result

    def _by_kind(self, what: str) -> list[Term]:
        return [value.term for value in sorted(leaves(self.values(what)["carried"]), key=lambda value: value.kind)]


def _terms(read: Read) -> Any:
    match read:
        case Value():
            return read.term
        case Record():
            return _terms(read.fields)
        case Mapping():
            return SimpleNamespace(**{name.replace(".", "_"): _terms(each) for name, each in read.items()})
        case tuple():
            return tuple(map(_terms, read))
    return read


class ProgramProof:
    """Each method is a decorator of a function of the place."""

    def __init__(self, contract: Contract, letters: Mapping[str, Term], script: object = None) -> None:
        self._contract, self._letters, self._fresh = contract, dict(letters), variables("given")
        self._procedure = uncached(contract.procedure)
        self._costs: dict[str, Term] = {}  # of a round, by the variable for the rounds that are left
        self._script = f"\n  The script of this proof is at {_place(script)}" if script else ""
        self._loops: list[Callable[[At], Loop]] = []
        self._draw: Callable[[At], Sequence[tuple[Term, Term]]] = lambda at: []
        self._calls: dict[object, Callable[[At], Call]] = {}
        self._hints: list[tuple[Sequence[About], Callable[[At], Iterable[Hint]]]] = []

    def at_loop(self, hint: Callable[[At], Loop]) -> None:
        """One for each loop, in the order of the source."""
        self._loops.append(hint)

    def at_draw(self, hint: Callable[[At], Sequence[tuple[Term, Term]]]) -> None:
        """Weights and tables. The risk changes by each weight times the table's entry less its mean."""
        self._draw = hint

    def at_call(self, procedure: object) -> Callable[[Callable[[At], Call]], None]:
        """Of a procedure, of the constructor of an object with a memory, or of anything with this protocol."""
        is_protocol = getattr(procedure, "_is_protocol", False)
        return lambda hint: self._calls.update({vars(procedure)["__call__"] if is_protocol else procedure: hint})

    def hints(self, *about: About) -> Callable[[Callable[[At], Iterable[Hint]]], None]:
        """Facts for the goals about these things, or for all. They end where one speaks of what is not there yet."""
        return lambda hints: self._hints.append((about, hints))

    def letter(self, parameter: str, sort: Sort) -> Term:
        fits = parameter in self._letters and self._letters[parameter].sort == sort
        return self._letters.pop(parameter) if fits else self._fresh(sort)

    def loop(self, state: State, node: ast.stmt) -> LoopHead:
        """The allowance at the head is what the loop will leave, and the cost of the rounds that are left."""
        at, whole = At(state, self._procedure), ast.walk(source.definition(self._procedure))
        number = sum(isinstance(each, ast.For | ast.While) and each.lineno < node.lineno for each in whole)
        hint = _asked(self._loops[number], at) if number < len(self._loops) else Loop()
        head, owed, allowance = at.values("round"), lift(hint.credit), state.allowance
        if isinstance(node, ast.For) and lift(hint.cost).text != "0":
            self._costs[at.left.text] = lift(hint.cost)
            owed = at.left * hint.cost + owed
        if owed.text != "0":
            pairs = zip(leaves(head["carried"]), leaves(head["at_first"]), strict=True)
            at_first = {symbol(at.left): head["rounds"]} | {symbol(now.term): then.term for now, then in pairs}
            allowance = allowance - owed.substitute(at_first) + owed
        risk, kept = (state.risk if hint.risk is None else hint.risk), (state.kept if hint.kept is None else hint.kept)
        return LoopHead(hint.invariant, risk, allowance, kept, hint.variant)

    def draw(self, state: State) -> Sequence[tuple[Term, Term]]:
        return _asked(self._draw, At(state, self._procedure))

    def call(self, state: State, procedure: Any) -> tuple[Term, Choose]:
        hint = _asked(self._calls[procedure], At(state, self._procedure)) if procedure in self._calls else Call()
        terms = {name: [*each] if isinstance(each, tuple) else [each] for name, each in hint.ghosts.items()}

        def choose(name: str, sort: Sort) -> Term:
            if not terms.get(name):
                raise Rejected(f"{state.where}: {procedure.__name__} needs a value for {name}{self._script}")
            return real(terms[name].pop(0)) if sort == "Real" else lift(terms[name].pop(0))

        return real(hint.stake), choose

    def prove(self, goals: Sequence[PathGoal]) -> list[Theorem]:
        name, theorems = self._contract.procedure.__name__, {}
        # A control is meant to fail, and most often does so on the risk.
        for place, goal in sorted(
            enumerate(goals), key=lambda x: bool(self._contract.changes) and x[1].about != "risk"
        ):
            says = _GLOSSES.get(goal.says, "") + goal.says
            try:
                theorems[place] = self._shown(goal, f"{name} {place + 1} ({goal.state.where}: {says})")
            except Rejected as rejected:
                raise Rejected(
                    f"{goal.state.where}, in {name}: it is not shown that {says}\n  {rejected}{self._script}"
                ) from None
        return [theorems[place] for place in range(len(goals))]

    def _shown(self, goal: PathGoal, title: str) -> Theorem:
        proof = PlainProof()
        proof.assume(*goal.premises)
        proof.show(goal.conclusion)
        with without_false_lemmas() as failed:
            for hints in (hints for about, hints in self._hints if goal.about in about or not about):
                try:
                    with suppress(NotYet):
                        for hint in hints(At(goal.state, self._procedure, goal)):
                            proof.using(hint)
                except (Rejected, *_MISFITS) as error:
                    failed.append(str(error))
        if goal.about == "queries":
            proof.using(*self._rounds_add_up(At(goal.state, self._procedure)))
        proof.using(zero_is_zero, only_zero_has_negative_degree, sparsity_is_natural)
        try:
            if goal.about == "range" or not self._hints:
                if "_has_value" not in goal.conclusion.text:  # the source of a count may be only in the way
                    with suppress(Rejected):
                        return proof.check(title)
                proof.using(*spelled_out(goal.conclusion))
            return proof.check(title)
        except Rejected as rejected:
            causes = "".join(f", and a lemma fails ({each})" for each in dict.fromkeys(failed))
            raise Rejected(str(rejected).rpartition("): ")[2] + causes) from None

    def _rounds_add_up(self, at: At) -> Iterable[Theorem]:
        for left in (each.left for each in at.each("round") if each.left.text in self._costs):
            cost = self._costs[left.text]
            yield algebra(left == 0, show=left * cost == 0, atoms=[cost])
            yield algebra(show=left * cost == (left - 1) * cost + cost, atoms=[cost])
            yield algebra(left >= 1, cost >= 0, show=(left - 1) * cost >= 0, atoms=[cost])


# How a script fails when the procedure no longer has the shape that it was written for.
_MISFITS = (NotYet, ValueError, TypeError, AttributeError)


def _asked(hint: Callable[[At], T], at: At) -> T:
    try:
        return hint(at)
    except _MISFITS as error:
        loop = (
            f", whose loop carries {', '.join(at.values('round')['carried']) or 'nothing'}" if at.has("round") else ""
        )
        name = at.procedure.__name__
        raise Rejected(f"the hint at {_place(hint)} does not fit {name}{loop}: {error!r}") from error


def _place(function: Any) -> str:
    """As from the top of a checkout, if it is in one."""
    path = Path(function.__code__.co_filename)
    top = Path(__file__).parents[2]
    return f"{path.relative_to(top) if path.is_relative_to(top) else path.name}:{function.__code__.co_firstlineno}"


_SCRIPTS: dict[object, tuple[Callable[[ProgramProof], None], Mapping[str, Term]]] = {}


def proves_program(procedure: object, **letters: Term) -> Callable[[F], F]:
    """The script for this procedure's guarantee. `letters` stand for its parameters, and n for its variables."""

    def record(script: F) -> F:
        _SCRIPTS[procedure] = script, letters
        return script

    return record


def argument_for(contract: Contract) -> ProgramProof:
    """A procedure that stands in for another is given the other's script. A simple one needs none."""
    stated_of = [procedure for procedure, each in CONTRACTS.items() if each.statement is contract.statement]
    script, letters = next((_SCRIPTS[each] for each in stated_of if each in _SCRIPTS), (None, {}))
    proof = ProgramProof(contract, letters, script)
    if script:
        script(proof)
    return proof


PROOFS = Proofs(argument_for)


def code(function: Any, *arguments: Operand) -> Any:
    """A count of `learner` at these terms, as the reader sees it."""
    values = [Value("int" if lift(each).sort == "Int" else "fraction", lift(each)) for each in arguments]
    return _terms(Interpreter(n).called(Partial(function, tuple(values), {})))


def promised_by_counts(at: At) -> list[Theorem]:
    """What the contracts of counts with a loop, such as the majority's, say of those that were read on this path."""
    facts: list[Theorem] = []
    terms = list(at.state.facts)
    while found := [call for call in calls(terms) if getattr(call.head, "name", "").endswith("_facts")]:
        facts += map(unfold, found)
        terms = [fact.statement.arguments[1] for fact in facts[-len(found) :]]
    return facts
