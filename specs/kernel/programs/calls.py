"""The rules for entering a guarantee, for leaving it, for a draw, and for a call that is known by its guarantee.

Chance enters as a fair bet: the risk rises on some outcomes and falls on others, and on average it does not rise.
"""

from collections.abc import Iterator
from dataclasses import replace
from types import MethodType

from specs.kernel.definitions import entry, fits, is_index, is_point, looked_up, mean, ones
from specs.kernel.notation import ONE, real, when
from specs.kernel.programs import contracts, values
from specs.kernel.programs.contracts import Known, promised, remembered, typed
from specs.kernel.programs.expressions import Interpreter
from specs.kernel.programs.goals import About, Argument, Choose, PathGoal, State
from specs.kernel.programs.guarantees import CONTRACTS, Contract
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import TRUE, Callee, Partial, Read, Record, Value, well_formed
from specs.kernel.terms import Term, all_of, implies


class Calls:
    def __init__(self, argument: Argument) -> None:
        self.argument = argument
        self.goals: list[PathGoal] = []
        self.uses: list[Contract] = []
        self.fresh = values.variables("v")
        self.any_term: Choose = lambda _, sort: self.fresh(sort)

    def need(self, state: State, about: About, says: str, conclusion: Term) -> None:
        """A guarantee says nothing of the risk outside its promise."""
        premises = (*state.facts, state.promise.requires) if about == "risk" else state.facts
        is_known = any(map(conclusion.is_written_as, (TRUE, *premises)))
        if not is_known and (about != "queries" or state.promise.queries is not None):
            self.goals.append(PathGoal(says, about, state, premises, conclusion))

    def noting(self, state: State, interpreter: Interpreter) -> State:
        """The state after something has been read."""
        self.uses += interpreter.uses
        state = state.knowing(*interpreter.facts)
        for where, says, condition in interpreter.needs:
            self.need(replace(state, where=where), "range", says, condition)
            state = state.knowing(condition)
        return state

    def may_not_return(self, state: State) -> None:
        """From here the chance of a wrong result may be 0, so a risk below 0 would be no bound."""
        self.need(state, "range", "this is never reached", state.promise.may_not_return)
        self.need(state, "risk", "no more than the allowed chance of failure is spent", state.risk >= 0)
        self.need(state, "queries", "the queries so far are within the bound", state.allowance >= 0)

    def entered(self, contract: Contract, known: Known, n: Term, where: str, outer: State | None = None) -> State:
        """The state in which a run starts that is to meet this contract."""
        promise, _ = contracts.outcomes(reading := Interpreter(n), contract, known, self.any_term)
        facts, events = (outer.facts, outer.events) if outer else ((), ())
        allowance, in_order = Term(0) if promise.queries is None else promise.queries, TRUE
        if contract.memory:
            in_order, intact, credit = remembered(Interpreter(n), contract, known, known)
            promise, allowance = promise._replace(requires=promise.requires & intact), allowance + credit
        start = State(n, where, promise, {}, facts, promise.except_with, allowance, promise.requires, events)
        start = start.knowing(n >= 0, promise.given, *well_formed(known), in_order)
        return self.noting(start, reading).after("interface" if outer else "start", **known)

    def leave(self, contract: Contract, known: Known, state: State, result: Read) -> None:
        """What returning this result must show."""
        reading, promise, unspent = Interpreter(state.n, state.where), state.promise, state.allowance
        result = values.fitted(contracts.result_type(contract), result)
        reading.same_width(state.n, result)
        _, always, likely = promised(reading, contract, {**known, "result": result})
        if contract.memory:
            in_order, intact, credit = remembered(reading, contract, known, state.names)
            always, unspent = always & in_order & implies(promise.requires, intact), unspent - credit
        if contract.remembers or any(map(contracts.has_memory, promise.calls.values())):
            always &= implies(promise.requires & promise.keeps_promises, state.kept)
        state = self.noting(state.knowing(*well_formed(result)).after("return", result=result), reading)
        self.need(state, "always", "what it returns is as every run's must be", always)
        self.need(state, "risk", "a wrong result has at most the allowed chance", state.risk >= when(likely, 0, ONE))
        self.need(state, "queries", "the queries are within the bound", unspent >= 0)

    def draw(self, state: State, p: Term, n: Term) -> tuple[State, Value]:
        """A point of density p. The bet pays each table's entry at the point, less that table's mean."""
        self.need(state, "range", "the density is a probability", (p >= 0) & (p <= 1) & (n >= 0))
        state = state.after("density", p=p)
        bets, risk = tuple(self.argument.draw(state)), state.risk
        self.need(state, "risk", "each table is of this point", all_of([fits(table, n) for _, table in bets]))
        drawn = Value("point", self.fresh("Point"), n)
        for weight, table in bets:
            risk += weight * (looked_up(table, drawn.term) - mean(table, p))
        return state.knowing(is_point(drawn.term, n), risk=risk).after("draw", result=drawn), drawn

    def draw_below(self, state: State, bound: Term) -> tuple[State, Value]:
        """A uniform integer. The bet pays if it is in a set, and costs at least that set's share of the range."""
        bets, risk = tuple(self.argument.draw(state)), state.risk
        self.need(state, "risk", "no bet on a set is negative", all_of([weight >= 0 for weight, _ in bets]))
        drawn = Value("int", self.fresh("Int"))
        for weight, members in bets:
            risk += weight * (when(entry(members, drawn.term), ONE, 0) - real(ones(members)) / real(bound))
        return state.knowing(is_index(drawn.term, bound), risk=risk).after("draw", result=drawn), drawn

    def call(self, state: State, call: Partial) -> Iterator[tuple[State, Read]]:
        """The bet pays if the callee is wrong inside its promise."""
        callee = call.function if isinstance(call.function, Callee) else None
        contract = callee.contract if callee else CONTRACTS.get(call.function)
        if contract is None or (contract.memory and not callee):
            raise Refused(f"{values.described(call.function)} has no contract")
        without_self = MethodType(contract.procedure, self) if callee else contract.procedure
        name, passed = contract.procedure.__qualname__, values.bound(without_self, call.arguments, call.keywords)
        data = typed(contracts.data_types(contract), passed)
        n = values.as_term("int", data["n"]) if "n" in data else [*values.widths(data), (callee or state).n][0]
        reading = Interpreter(n, state.where)
        reading.same_width(n, data)
        if "n" in data:
            reading.need(n >= 0, "n is not negative")
        if callee and callee.is_bound_to_n:
            reading.need(n == callee.n, "what is called is for these variables")
        state = state.knowing(*well_formed(data)).after("call", **data)
        stake, choose = self.argument.call(state, contract.procedure)
        ghosts = callee.ghosts if callee else contracts.chosen_ghosts(reading, contract, choose)
        promise, outcomes = contracts.outcomes(reading, contract, {**data, **ghosts}, self.any_term)
        state = self.noting(state, reading)
        self.need(state, "range", f"{name} is called within its range", promise.given)
        state = state.knowing(promise.given)
        for key, parameter in contracts.parameters(contract).items():
            if key in promise.calls:
                self._meets(state, passed[key], promise.calls[key])
            elif key not in data and passed[key] is not parameter.default:
                raise Refused(f"the guarantee of {name} is for its default {key} only")
        self.uses += [] if contract.is_interface else [contract]

        remembers = any(map(contracts.has_memory, (callee, *passed.values())))
        boxes = max(sum(value.kind == "box" for value in values.leaves(data)), 1)  # they may all be views of one
        if remembers and boxes > 1:
            raise Refused("a memory's credit pays for the queries to one box")
        self.need(state, "queries", f"{name} has a bound on its queries", Term(promise.queries is not None))
        self.need(state, "risk", "a wrong callee does not lower the risk", TRUE if stake.head == 1 else stake >= 0)
        applies = promise.requires & state.kept if remembers else promise.requires
        state = replace(
            state,
            risk=state.risk - stake * when(applies, promise.except_with, 0),
            allowance=state.allowance - (0 if promise.queries is None else boxes * promise.queries),
            kept=applies & promise.keeps_promises if remembers else state.kept,
        )
        if promise.may_not_return.head is not False:
            self.may_not_return(state.knowing(promise.may_not_return))
        for result, always, likely in outcomes:
            known = state.knowing(always, *well_formed(result), risk=state.risk + when(applies & ~likely, stake, 0))
            yield known.after(contract.procedure, **data, result=result), result

    def _meets(self, state: State, passed: Read, wanted: Callee) -> None:
        """What is passed meets the interface if a procedure that only calls it would."""
        interface, parameters = wanted.contract, contracts.parameters(wanted.contract)
        if contracts.has_memory(passed) and not interface.remembers:
            raise Refused(f"{interface.statement.__name__} is of a callee that does not remember")
        n = wanted.n if wanted.is_bound_to_n else self.fresh("Int")
        for given in contracts.arbitrary(contracts.data_types(interface), self.any_term, n):
            known = {**given, **wanted.ghosts}
            start = self.entered(interface, known, n if values.widths(given) else wanted.n, state.where, state)
            by_name = {key: given[key] for key, each in parameters.items() if each.kind is each.KEYWORD_ONLY}
            call = values.joined(passed, tuple(given[key] for key in parameters if key not in by_name), by_name)
            for end, result in self.call(start, call):
                self.leave(interface, known, end, result)

    def construct(self, state: State, call: Partial, contract: Contract) -> tuple[State, Record]:
        """An object with a memory is made intact, and its credit is paid at once. All that it shows is its method."""
        reading, passed = Interpreter(state.n, state.where), values.bound(call.function, call.arguments, call.keywords)
        _, choose = self.argument.call(state.after("call", **passed), call.function)
        ghosts = contracts.chosen_ghosts(reading, contract, choose)
        fields = {f"self.{name}": each for name, each in passed.items()}
        in_order, intact, credit = remembered(reading, contract, ghosts, fields)
        state = self.noting(state.knowing(*well_formed(fields)), reading)
        self.need(state, "always", "the new object is in order", in_order)
        self.uses.append(contract)
        paid = replace(state, allowance=state.allowance - credit, kept=state.kept & intact)
        return paid, Record(None, {contract.procedure.__name__: Callee(contract, ghosts, state.n, is_bound_to_n=True)})
