"""The rules for entering a guarantee, for leaving it, and for a call that is known by its guarantee.

Chance enters as a fair bet: the risk rises on some outcomes and falls on others, and on average it does not rise.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from specs.kernel.definitions import entry, fits, is_index, is_point, looked_up, mean, ones
from specs.kernel.guarantees import CONTRACTS, INTERFACES, Contract
from specs.kernel.notation import ONE, real, when
from specs.kernel.programs.contracts import (
    arbitrary,
    as_callee,
    ghost_values,
    has_memory,
    is_data,
    promised,
    remembered,
    signature,
)
from specs.kernel.programs.expressions import Reader
from specs.kernel.programs.goals import About, Argument, Goal, State
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import (
    FALSE,
    Callee,
    Partial,
    Read,
    Record,
    Value,
    as_term,
    bound,
    described,
    field_types,
    joined,
    leaves,
    letters,
    shapes,
    well_formed,
)
from specs.kernel.terms import Term, all_of, implies

Then = Callable[[State, Read], None]


class Calls:
    def __init__(self, argument: Argument) -> None:
        self.argument = argument
        self.goals: list[Goal] = []
        self.uses: list[Contract] = []
        self.fresh = letters("v")

    def need(self, state: State, where: str, about: About, says: str, conclusion: Term) -> None:
        """A guarantee says nothing of the risk outside its promise."""
        premises = (*state.facts, state.promise.requires) if about == "risk" else state.facts
        if conclusion.head is not True and (about != "queries" or state.promise.queries is not None):
            self.goals.append(Goal(where, says, about, state, premises, conclusion))

    def noting(self, state: State, reader: Reader, *, shown_elsewhere: bool = False) -> State:
        """The state after something has been read."""
        self.uses += reader.notes.uses
        state = state.knowing(*reader.notes.facts)
        for where, says, condition in [] if shown_elsewhere else reader.notes.needs:
            is_known = any((fact.text, fact.symbols) == (condition.text, condition.symbols) for fact in state.facts)
            if not (is_known or condition.arguments[1].head is True):  # each is an implication
                self.need(state, where, "range", says, condition)
            state = state.knowing(condition)
        return state

    def may_not_return(self, state: State, where: str) -> None:
        """From here the chance of a wrong result may be 0, so a risk below 0 would be no bound."""
        if not state.promise.may_not_return:
            self.need(state, where, "range", "this is never reached", FALSE)
        self.need(state, where, "risk", "no more than the allowed chance of failure is spent", state.risk >= 0)
        self.need(state, where, "queries", "the queries so far are within the bound", state.allowance >= 0)

    def entered(self, contract: Contract, known: Mapping[str, Read], outer: State, where: str) -> State:
        """The state in which a run starts that is to meet this contract. `outer` gives the facts and n."""
        n, reader = outer.n, Reader(None, {}, outer.n)
        result_shapes = shapes(signature(contract).return_annotation, self.fresh, n)
        promise, _ = promised(reader, contract, known, result_shapes)
        start = self.noting(
            outer.knowing(n >= 0, promise.given, *well_formed(tuple(known.values()))), reader, shown_elsewhere=True
        )
        start = replace(
            start,
            promise=promise,
            risk=promise.except_with,
            allowance=promise.queries if promise.queries is not None else Term(0),
        )
        if contract.memory:
            always, intact, credit = remembered(Reader(None, {}, n), contract, known)
            promise = promise._replace(requires=promise.requires & intact)
            start = start.knowing(always, promise=promise, allowance=start.allowance + credit)
        remembers = contract.remembers or any(INTERFACES[each.function].remembers for each in promise.calls.values())

        def finish(state: State, result: Read, where: str) -> None:
            reader = Reader(None, {}, n, where=where)
            result = reader.fitted(signature(contract).return_annotation, result)
            reader.same_width(n, result)
            _, ((always, likely),) = promised(reader, contract, known, [result], shown_to=promise)
            unspent = state.allowance
            if contract.memory:
                kept, intact, credit = remembered(reader, contract, {**known, "self": state.names["self"]})
                always, unspent = always & kept & (credit >= 0) & implies(promise.requires, intact), unspent - credit
            if remembers and promise.keeps_promises:
                always &= implies(promise.requires, state.kept)
            state = self.noting(state.knowing(*well_formed(result)).after("return", result=result), reader)
            self.need(state, where, "always", "what it returns is as every run's must be", always)
            wrong = when(likely, 0, ONE)
            self.need(state, where, "risk", "a wrong result has at most the allowed chance", state.risk >= wrong)
            self.need(state, where, "queries", "the queries are within the bound", unspent >= 0)

        return replace(start, finish=finish, kept=promise.requires)

    def draw(self, state: State, p: Term, n: Term, where: str) -> tuple[State, Value]:
        """A point of density p. The bet pays each table's entry at the point, less that table's mean."""
        self.need(state, where, "range", "the density is a probability", (p >= 0) & (p <= 1) & (n >= 0))
        state = state.after("density", p=Value("float", p))
        bets, risk = self.argument.draw(state), state.risk
        self.need(state, where, "risk", "each table is of this point", all_of([fits(table, n) for _, table in bets]))
        drawn = Value("point", self.fresh("Point"), n)
        for weight, table in bets:
            risk += weight * (looked_up(table, drawn.term) - mean(table, p))
        return state.knowing(is_point(drawn.term, n), risk=risk).after("draw", result=drawn), drawn

    def draw_below(self, state: State, bound: Term, where: str) -> tuple[State, Value]:
        """A uniform integer. The bet pays if it is in a set, and costs at least that set's share of the range."""
        bets, risk = self.argument.draw(state), state.risk
        self.need(state, where, "risk", "no bet on a set is negative", all_of([weight >= 0 for weight, _ in bets]))
        drawn = Value("int", self.fresh("Int"))
        for weight, members in bets:
            risk += weight * (when(entry(members, drawn.term), ONE, 0) - real(ones(members)) / real(bound))
        return state.knowing(is_index(drawn.term, bound), risk=risk).after("draw", result=drawn), drawn

    def call(self, state: State, call: Partial, where: str, then: Then) -> None:
        callee = call.function if isinstance(call.function, Callee) else None
        contract = callee.contract if callee else CONTRACTS.get(call.function) if callable(call.function) else None
        if contract is None or (callee.is_object if callee else contract.memory):
            raise Refused(f"{described(call.function)} has no contract")
        name, reader = contract.procedure.__qualname__, Reader(None, {}, state.n, where=where)
        parameters = signature(contract).parameters
        passed = bound(contract.procedure, call.arguments, call.keywords, skipping=callee is not None)
        data = {key: reader.fitted(each.annotation, passed[key]) for key, each in parameters.items() if is_data(each)}
        widths = [value.n for value in leaves(tuple(data.values())) if value.n is not None]
        reader.n = as_term("int", data["n"]) if "n" in data else widths[0] if widths else (callee or state).n
        reader.same_width(reader.n, tuple(data.values()))
        if "n" in data:
            reader.need(reader.n >= 0, "n is not negative")
        if callee and callee.is_bound_to_n:
            reader.need(reader.n == callee.n, "what is called is for these variables")
        hint = self.argument.call(state, contract.procedure, data)
        ghosts = callee.ghosts if callee else ghost_values(reader, contract.statement, hint.ghosts)
        state = self.noting(state.knowing(*well_formed(tuple(data.values()))).after("call", **data), reader)

        results = shapes(signature(contract).return_annotation, self.fresh, reader.n)
        reader = Reader(None, {}, reader.n)
        promise, outcomes = promised(reader, contract, {**data, **ghosts}, results)
        state = self.noting(state, reader, shown_elsewhere=True)
        self.need(state, where, "range", f"{name} is called within its range", promise.given)
        state = state.knowing(promise.given)
        for key in parameters.keys() - data.keys() - promise.calls.keys():
            if passed[key] is not parameters[key].default:
                raise Refused(f"the guarantee of {name} is for its default {key} only")
        for key, wanted in promise.calls.items():
            self.meets(state, passed[key], as_callee(wanted, reader.n), where)
        if contract not in INTERFACES.values():
            self.uses.append(contract)

        remembers = has_memory((call.function, *passed.values()))
        applies = promise.requires & state.kept if remembers else promise.requires
        stake = real(hint.stake)
        if stake.text != ONE.text:
            self.need(state, where, "risk", "a wrong callee does not lower the risk", stake >= 0)
        state = replace(state, risk=state.risk - stake * when(applies, promise.except_with, 0))
        if promise.queries is None:
            self.need(state, where, "queries", f"{name} has a bound on its queries", FALSE)
        else:
            for _ in range(max(sum(value.kind == "box" for value in leaves(tuple(data.values()))), 1)):
                state = replace(state, allowance=state.allowance - promise.queries)  # two boxes may be views of one
        if promise.may_not_return:
            self.may_not_return(state, where)
        if remembers:
            state = replace(state, kept=applies if promise.keeps_promises else FALSE)
        for result, (always, likely) in zip(results, outcomes, strict=True):
            risk = state.risk + when(applies & ~likely, stake, 0)
            known = state.knowing(always, *well_formed(result), risk=risk)
            then(known.after(contract.procedure, **data, result=result), result)

    def meets(self, state: State, passed: Read, wanted: Callee, where: str) -> None:
        """What is passed meets the interface if a procedure that only calls it would."""
        if has_memory(passed) and not wanted.contract.remembers:
            raise Refused(f"{wanted.contract.statement.__name__} is of a callee that does not remember")
        parameters = signature(wanted.contract).parameters
        if any(each.kind is each.POSITIONAL_OR_KEYWORD for each in parameters.values()):
            raise Refused("an interface must say of each parameter whether it is passed by position or by name")
        any_n = wanted.n if wanted.is_bound_to_n else self.fresh("Int")
        for known in arbitrary(parameters, lambda _: self.fresh, any_n):
            sized = any(value.n is not None for value in leaves(tuple(known.values())))
            n = as_term("int", known["n"]) if "n" in known else any_n if sized else wanted.n
            if sized and "n" in known:
                raise Refused("an interface takes its n from its box")
            outer = replace(state, n=n).after("interface", **known)
            start = self.entered(wanted.contract, {**known, **wanted.ghosts}, outer, where)
            by_name = {key: known[key] for key, each in parameters.items() if each.kind is each.KEYWORD_ONLY}
            by_position = tuple(known[key] for key in parameters if key not in by_name)
            self.call(start, joined(passed, by_position, by_name), where, lambda end, out: end.finish(end, out, where))

    def construct(self, state: State, call: Partial, contract: Contract, where: str, then: Then) -> None:
        """An object with a memory is made intact, and its credit is paid at once."""
        reader, types = Reader(None, {}, state.n, where=where), field_types(call.function)
        if not types:
            raise Refused(f"{described(call.function)} must be a plain dataclass")
        fields = bound(call.function, call.arguments, call.keywords)
        made = reader.fitted(call.function, Record(call.function, fields))
        reader.same_width(state.n, made)
        hint = self.argument.call(state, call.function, fields)
        ghosts = ghost_values(reader, contract.statement, hint.ghosts)
        always, intact, credit = remembered(reader, contract, {**ghosts, "self": made})
        state = self.noting(state.knowing(*well_formed(made)).after(call.function, **fields), reader)
        self.need(state, where, "always", "the new object is in order", always & (credit >= 0))
        paid = replace(state, allowance=state.allowance - credit, kept=state.kept & intact)
        self.uses.append(contract)
        then(paid, Callee(contract, ghosts, state.n, is_object=True))
