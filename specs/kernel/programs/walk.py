"""The rules for statements. A walk follows each path of a procedure, and sets goals on the way."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from inspect import Parameter

from learner.paper.searches import ones_among
from specs.kernel import definitions, notation, rules
from specs.kernel.definitions import nth_one
from specs.kernel.notation import symbol
from specs.kernel.programs import contracts, expressions, source, values
from specs.kernel.programs.assumed import ASSUMED
from specs.kernel.programs.calls import Calls
from specs.kernel.programs.expressions import Effect, Interpreter, stored
from specs.kernel.programs.goals import Argument, State
from specs.kernel.programs.guarantees import MEMORIES, Contract
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import NUMBERS, Partial, Read, Value, as_term, kind_of, leaves, well_formed
from specs.kernel.terms import Symbol, Term, all_of, implies

# Each way to get through some statements, with the `break`, `continue` or `return` that left them, if any.
Ends = Iterator[tuple[State, ast.stmt | None]]
# Each way to go on from the head of a loop: with the statements of a round, or with None past the loop's end.
Beginnings = Iterator[tuple[State, Sequence[ast.stmt] | None]]


class Walk(Calls):
    def procedure(self, contract: Contract) -> None:
        is_count, n = expressions.is_count(contract.procedure), notation.n
        self.function = expressions.uncached(contract.procedure) if is_count else contract.procedure
        with source.placed(self.function, node := source.definition(self.function)) as where:
            fields = contracts.memory_types(contract) if contract.memory else {}
            types = {**fields, **contracts.data_types(contract)}
            if types.get("n", int) is not int:
                raise Refused("n is the number of variables, so it must be an int")
            # What is asked of a view is charged to the run that made it, so none may outlive that run.
            lasting = [values.examples(each) for each in (contracts.result_type(contract), *fields.values())]
            if any(value.kind == "box" for value in leaves(lasting)):
                raise Refused("a box may not be returned or remembered")
            for known in contracts.arbitrary({**types, **contracts.ghost_types(contract)}, self.argument.letter, n):
                letters = [n, *(value.term for value in leaves(known))]
                if len({x.head for x in letters if type(x.head) is Symbol and not x.arguments}) < len(letters):
                    raise rules.Rejected("the proof needs a different letter for each parameter, and none may be n")
                known |= {name: replace(x, is_parameter=True) for name, x in known.items() if kind_of(x) == "box"}
                if "n" in known:
                    known["n"] = Value("int", n)
                state = self.entered(contract, known, n, where)
                names = {name: known[name] for name in types}
                for name in (parameters := contracts.parameters(contract)).keys() - types.keys():
                    if name not in state.promise.calls and parameters[name].default is Parameter.empty:
                        raise Refused(f"the guarantee does not say what {name} is")
                    names[name] = state.promise.calls.get(name) or values.constant(parameters[name].default)
                for end, _ in self._block(node.body, replace(state, names=names)):
                    self.leave(contract, known, end, end.names.get("return"))

    def _reading(self, state: State, made: Mapping[ast.AST, Read] | None = None) -> Interpreter:
        return Interpreter(state.n, state.where, self.function, state.names, made)

    def _block(self, body: Sequence[ast.stmt], state: State) -> Ends:
        if not body:
            yield state, None
            return
        with source.placed(self.function, body[0]) as where:
            for end, jump in self._statement(body[0], replace(state, where=where)):
                yield from [(end, jump)] if jump else self._block(body[1:], end)

    def _statement(self, node: ast.stmt, state: State) -> Ends:
        match node:
            case ast.If(test, body, orelse):
                for branch, holds in self._cases(state, test):
                    yield from self._block(body if holds else orelse, branch)
            case ast.While(test, body, []):

                def begin(head: State, _: Term) -> Beginnings:
                    return ((start, body if holds else None) for start, holds in self._cases(head, test))

                yield from self._loop(node, state, Term(0), begin)
            case ast.For(target=ast.Name(counter), orelse=[]):
                yield from self._for(node, counter, state)
            case ast.Break() | ast.Continue():
                yield state, node
            case ast.Return(value):
                for end, result in self._values(state, value or ast.Constant(None)):
                    yield replace(end, names={**end.names, "return": result}), node
            case ast.Raise():
                named = (self._reading(state).value(each) for each in ast.walk(node) if isinstance(each, ast.Name))
                if not all(kind_of(each) in NUMBERS or isinstance(each, type) for each in named):
                    raise Refused("a raise may name nothing but classes and numbers, as it might ask through the rest")
                self.may_not_return(state)
            case ast.Assign([ast.Name(name)], ast.List([])) | ast.AnnAssign(ast.Name(name), _, ast.List([])):
                yield replace(state, names={**state.names, name: Value("list", notation.NO_BUCKETS)}), None
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [item], [])) if name in state.names:
                for end, value in self._values(state, item):
                    longer = notation.appended(as_term("list", state.names[name]), as_term("int", value))
                    yield replace(end, names={**end.names, name: Value("list", longer)}), None
            case _:
                target, expression = expressions.assignment(node)
                for end, value in self._values(state, expression):
                    yield end.knowing(*well_formed(value), names=stored(end.names, target, value)), None

    def _cases(self, state: State, test: ast.expr) -> Iterator[tuple[State, bool]]:
        for end, value in self._values(state, test):
            if isinstance((holds := expressions.truth(value)).head, bool):
                yield end, holds.head
            else:
                yield from ((end.knowing(holds), True), (end.knowing(~holds), False))

    def _values(
        self, state: State, node: ast.expr | ast.AugAssign, made: Mapping[ast.AST, Read] | None = None
    ) -> Iterator[tuple[State, Read]]:
        """Each way for an expression to get its value. Its effects take place one by one, in Python's order."""
        if isinstance(node, ast.IfExp):  # its branches may differ in shape, and may have effects
            for branch, holds in self._cases(state, node.test):
                yield from self._values(branch, node.body if holds else node.orelse)
            return
        reading = self._reading(state, made := made or {})
        try:
            value = reading.value(node)
        except Effect as effect:
            place, call = effect.args
            for end, result in self._effect(self.noting(state, reading), call):
                yield from self._values(end, node, {**made, place: result})
        else:
            yield self.noting(state, reading), value

    def _effect(self, state: State, call: Partial) -> Iterator[tuple[State, Read]]:
        if call.function == "_.bits()":
            _, p, n = _terms(call, "source", "float", "int")
            yield self.draw(state, p, n)
        elif call.function in MEMORIES:
            yield self.construct(state, call, MEMORIES[call.function])
        else:
            yield from self.call(state, call)

    def _for(self, node: ast.For, counter: str, state: State) -> Ends:
        """A batch of draws has no name, so each of them is as good as drawn when its round begins."""
        reading = self._reading(state)
        call = reading.call_at(node.iter) if isinstance(node.iter, ast.Call) else Partial(None, (), {})
        if call.function is range:
            (count,) = _terms(call, "int")
        elif call.function == "_.below()":
            _, bound, count = _terms(call, "source", "int", "int")
            reading.need((bound >= 1) & (count >= 0), "there is something to draw")
        elif call.function is ones_among:
            (f, count, _), n = _terms(call, "box", "int", "source"), call.arguments[0].n
            reading.need((n >= 1) & (count >= 0), "there is something to draw")
            state = replace(state, allowance=state.allowance - count)  # a batch may ask past a `break`
        else:
            count = definitions.ones(members := as_term("monomial", reading.value(node.iter)))
        rounds = notation.when(count > 0, count, 0)

        def begin(head: State, left: Term) -> Beginnings:
            inside, done = head.knowing(left > 0, left <= rounds), rounds - left
            if call.function == "_.below()":
                inside, item = self.draw_below(inside, bound)
            elif call.function is ones_among:
                inside, item = self.draw(inside, notation.HALF, n)
                yield inside.knowing(~definitions.value(f, item.term)), []
                inside = inside.knowing(definitions.value(f, item.term))
            else:
                item = Value("int", done if call.function is range else nth_one(members, done))
            yield replace(inside, names={**inside.names, counter: item}), node.body
            yield head.knowing(left == 0), None

        return self._loop(node, self.noting(state, reading), rounds, begin)

    def _loop(self, node: ast.stmt, state: State, rounds: Term, begin: Callable[[State, Term], Beginnings]) -> Ends:
        """Every round starts from the same arbitrary head, of which only the proof's hint is known."""
        counters = {ast.unparse(each.target) for each in ast.walk(node) if isinstance(each, ast.For)}
        changed = {ast.unparse(each) for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Store)}
        before = {name: each for name, each in state.names.items() if name not in counters}
        at_first = {name: each for name, each in before.items() if name in changed or kind_of(each) == "list"}
        carried = {name: values.mapped(self._arbitrary_like, each) for name, each in at_first.items()}
        left, kept = self.fresh("Int"), self.fresh("Bool")
        head = state.after("round", carried=carried, at_first=at_first, rounds=rounds, left=left, kept=kept)
        *hinted, variant = self.argument.loop(head, node)

        def arrive(how: str, end: State, now_left: Term) -> None:
            now = {name: values.zipped(values.as_kind, each, end.names[name]) for name, each in carried.items()}
            if not all(map(Term.is_written_as, values.widths(carried), values.widths(now))):
                raise Refused("a loop may not change the number of variables of what it carries")
            changes = {symbol(old.term): new.term for old, new in zip(leaves(carried), leaves(now), strict=True)}
            changes |= {symbol(left): now_left, symbol(kept): end.kept}
            holds, risk, allowance, is_kept = (each.substitute(changes) for each in hinted)
            holds = holds if is_kept is end.kept else holds & implies(is_kept, end.kept)
            end = replace(end, where=state.where).after("next", left=now_left, carried=now)
            self.need(end, "always", f"the invariant holds {how}", holds)
            end = end.knowing(holds)
            if risk is not end.risk:
                self.need(end, "risk", f"the risk covers the potential {how}", risk <= end.risk)
            if allowance is not end.allowance:
                self.need(end, "queries", f"the loop asks no more than its share {how}", allowance <= end.allowance)
            if how != "on entry" and variant is not None:
                self.need(end, "always", "the loop ends", (variant >= 0) & (variant.substitute(changes) <= variant - 1))

        arrive("on entry", state, rounds)
        invariant, risk, allowance, is_kept = hinted
        head = replace(head, names=before | carried, risk=risk, allowance=allowance, kept=is_kept)
        head = head.knowing(invariant, *well_formed(carried))
        if isinstance(node, ast.While) and (variant is None or variant.sort != "Int"):
            self.may_not_return(head)
        for start, body in begin(head, left):
            if body is None:
                yield start.after("end of loop"), None
                continue
            for end, jump in self._block(body, start):
                if isinstance(jump, ast.Break | ast.Return):
                    yield end, jump if isinstance(jump, ast.Return) else None
                else:
                    arrive("after a round", end, left - 1)

    def _arbitrary_like(self, value: Value) -> Value:
        return Value(value.kind, self.fresh(value.term.sort), value.n)


def _terms(call: Partial, *kinds: str) -> list[Term]:
    if call.keywords or len(call.arguments) != len(kinds):
        raise Refused(f"{values.described(call.function)} must be given just these, by position: {', '.join(kinds)}")
    return list(map(as_term, kinds, call.arguments))


class Proofs:
    """Proves contracts, each with those that it uses."""

    def __init__(self, arguments: Callable[[Contract], Argument]) -> None:
        self._arguments = arguments
        self._proved: dict[Contract, list[rules.Theorem]] = {}

    def of(self, contract: Contract, callers: tuple[Contract, ...] = ()) -> list[rules.Theorem]:
        """A theorem for each goal. Together they show the guarantee, given the meanings of the words."""
        if contract in callers:
            raise Refused(f"{contract.procedure.__name__} rests on its own guarantee")
        if contract not in self._proved:
            theorems, uses = self.alone(contract)
            for used in dict.fromkeys(uses):
                if used.procedure not in ASSUMED:
                    theorems += self.of(used, (*callers, contract))
            self._proved[contract] = list(dict.fromkeys(theorems))
        return self._proved[contract]

    def alone(self, contract: Contract) -> tuple[list[rules.Theorem], list[Contract]]:
        """The theorems for its own goals, and the contracts that they take for granted."""
        walk = Walk(argument := self._arguments(contract))
        walk.procedure(contract)
        stated = [implies(all_of(goal.premises), goal.conclusion) for goal in walk.goals]
        return [rules.showing(*pair) for pair in zip(argument.prove(walk.goals), stated, strict=True)], walk.uses
