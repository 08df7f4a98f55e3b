"""The rules for statements. A walk follows each path of a procedure, and sets goals on the way."""

import ast
import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from learner.paper.searches import ones_among
from specs.kernel import definitions, notation, rules
from specs.kernel.defining import symbol
from specs.kernel.guarantees import CONTRACTS, Contract
from specs.kernel.notation import when
from specs.kernel.programs import source
from specs.kernel.programs.assumed import ASSUMED
from specs.kernel.programs.calls import Calls, Then
from specs.kernel.programs.contracts import arbitrary, as_callee, ghosts_of, is_data, signature
from specs.kernel.programs.counts import is_count, uncached
from specs.kernel.programs.expressions import Reader
from specs.kernel.programs.goals import Argument, State
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import (
    TRUE,
    Callee,
    Fresh,
    Read,
    Value,
    as_kind,
    as_term,
    constant,
    described,
    leaves,
    letters,
    mapped,
    shapes,
    well_formed,
    zipped,
)
from specs.kernel.rules import Rejected, Theorem
from specs.kernel.sets_and_maps import nth_one
from specs.kernel.terms import Sort, Symbol, Term, all_of, implies, lift

Next = Callable[[State], None]


class Exits(NamedTuple):
    onwards: Next
    at_break: Next | None = None
    at_continue: Next | None = None


class Items(NamedTuple):
    """What a `for` runs over."""

    rounds: Term
    item: Callable[[State, Term], tuple[State, Value]]  # of a round, given how many came before it
    asked: Term | None = None  # a box that each item is put to. Where it is 0, the body is skipped


class Walk(Calls):
    def procedure(self, contract: Contract) -> None:
        function: Any = uncached(contract.procedure) if is_count(contract.procedure) else contract.procedure
        node, self.owns_self = source.definition(function), contract.memory is not None
        self.loops = [each for each in ast.walk(node) if isinstance(each, ast.For | ast.While)]
        self.loops.sort(key=lambda each: each.lineno)
        where, n = source.place(function, node), notation.n
        parameters = dict(inspect.signature(function, eval_str=True).parameters)
        if contract.memory:
            parameters["self"] = parameters["self"].replace(annotation=owner(contract))
            if not is_data(parameters["self"]):
                raise Refused(f"{where}: an object with a memory must be a plain dataclass")
        # What is asked of a view is charged to the run that made it, so none may outlive that run.
        kept = [signature(contract).return_annotation, *([owner(contract)] if contract.memory else [])]
        if any(value.kind == "box" for each in kept for value in leaves(tuple(shapes(each, letters("any"), n)))):
            raise Refused(f"{where}: a box may not be returned or remembered")
        data, ghosts = {name: each for name, each in parameters.items() if is_data(each)}, ghosts_of(contract.statement)
        if ghosts.keys() & {*parameters, "n", "result"} or "result" in parameters:
            raise Refused(f"{where}: a name stands for two things in the guarantee")
        for known in arbitrary({**data, **ghosts}, self._lettered(), n):
            known = {
                name: replace(each, is_parameter=True) if isinstance(each, Value) else each
                for name, each in known.items()
            }
            if "n" in known:
                known["n"] = zipped(as_kind, known["n"], Value("int", n))
            blank: Any = None
            outer = State(function, {}, n, blank, blank, (), blank, blank, TRUE).after("start", **known)
            state, names = self.entered(contract, known, outer, where), {name: known[name] for name in data}
            for name in parameters.keys() - data.keys():
                if name in state.promise.calls:
                    names[name] = as_callee(state.promise.calls[name], n)
                elif parameters[name].default is not inspect.Parameter.empty:
                    names[name] = constant(parameters[name].default)
                else:
                    raise Refused(f"{where}: the guarantee does not say what {name} is")
            self.block(node.body, replace(state, names=names), Exits(lambda end: end.finish(end, None, where)))

    def _lettered(self) -> Callable[[str], Fresh]:
        """The proof may choose the letters, so long as they are distinct variables."""
        chosen = dict(self.argument.letters)
        heads = {
            each.head for each in (*chosen.values(), notation.n) if type(each.head) is Symbol and not each.arguments
        }
        if len(heads) != len(chosen) + 1:
            raise Rejected("the proof needs a different letter for each parameter, and none may be n")

        def fresh(name: str, sort: Sort) -> Term:
            return chosen.pop(name) if name in chosen and chosen[name].sort == sort else self.fresh(sort)

        return lambda name: partial(fresh, name)

    def block(self, body: Sequence[ast.stmt], state: State, exits: Exits) -> None:
        if not body:
            return exits.onwards(state)
        reader = Reader(state.function, dict(state.names), state.n, owns_self=self.owns_self)
        with reader.at(body[0]):
            return self._statement(
                body[0], state, reader, exits._replace(onwards=lambda end: self.block(body[1:], end, exits))
            )

    def _statement(self, node: ast.stmt, state: State, reader: Reader, exits: Exits) -> None:
        where = reader.where

        def assigned(target: ast.expr, end: State, value: Read) -> None:
            writer = Reader(end.function, dict(end.names), end.n, where=where, owns_self=self.owns_self)
            writer.store(target, value)
            exits.onwards(self.noting(end, writer).knowing(*well_formed(value), names=writer.names))

        match node:
            case ast.Assign(targets=[ast.Name() as target], value=ast.List(elts=[])):
                assigned(target, state, Value("list", notation.NO_BOXES))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as target, "append"), [item], [])) if reader.is_list(
                name
            ):
                longer = notation.appended(state.names[name].term, as_term("int", reader.value(item)))
                assigned(target, self.noting(state, reader), Value("list", longer))
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) if node.value:
                self._evaluated(node.value, state, reader, partial(assigned, target))
            case ast.Return():
                self._evaluated(
                    node.value or ast.Constant(None), state, reader, lambda end, out: end.finish(end, out, where)
                )
            case ast.Expr():
                self._evaluated(node.value, state, reader, lambda end, _: exits.onwards(end))
            case ast.If():
                for branch, holds in zip((node.body, node.orelse), self._split(node.test, state, reader), strict=True):
                    if holds:
                        self.block(branch, holds, exits)
            case ast.For(target=ast.Name(), orelse=[]) | ast.While(orelse=[]):
                self._loop(node, state, reader, exits.onwards)
            case ast.Break() if exits.at_break:
                exits.at_break(state)
            case ast.Continue() if exits.at_continue:
                exits.at_continue(state)
            case ast.Raise():
                made = node.exc.func if isinstance(node.exc, ast.Call) else None
                calls = sum(isinstance(each, ast.Call) for each in ast.walk(node))
                if calls > (made is not None) or (made and not _is_exception(reader.value(made))):
                    raise Refused("a raise may call nothing but an exception, as another call might ask")
                self.may_not_return(state, where)
            case _ if reader.assigns(node):
                exits.onwards(replace(self.noting(state, reader), names=reader.names))
            case _:
                raise Refused(f"this {type(node).__name__} statement is outside the subset")

    def _split(self, test: ast.expr, state: State, reader: Reader) -> tuple[State | None, State | None]:
        truth = reader.truth(test)
        state = self.noting(state, reader)
        if isinstance(truth.head, bool):
            return (state, None) if truth.head else (None, state)
        return state.knowing(truth), state.knowing(~truth)

    def _evaluated(self, node: ast.expr, state: State, reader: Reader, then: Then) -> None:
        """An expression that is all of a statement's value, so that it may draw, ask, or be None on one branch."""
        where = reader.where
        if isinstance(node, ast.IfExp):
            for branch, holds in zip((node.body, node.orelse), self._split(node.test, state, reader), strict=True):
                if holds:
                    self._evaluated(branch, holds, Reader(state.function, reader.names, state.n, where=where), then)
            return None
        if not isinstance(node, ast.Call) or any(reader.is_list(ast.unparse(each)) for each in node.args):
            value = reader.value(node)
            return then(self.noting(state, reader), value)
        call = reader.call_at(node)
        function = call.function
        memories = [each for each in CONTRACTS.values() if each.memory and owner(each) is function]
        if isinstance(function, str) and function == ".bits()" and call.arguments[0].kind == "source":
            if call.keywords or len(call.arguments) != 3:
                raise Refused("bits takes a density and one length")
            _, p, n = map(as_term, ("source", "float", "int"), call.arguments)
            return then(*self.draw(self.noting(state, reader), p, n, where))
        if memories:
            return self.construct(self.noting(state, reader), call, memories[0], where, then)
        if isinstance(function, Callee) or (callable(function) and function in CONTRACTS and not is_count(function)):
            return self.call(self.noting(state, reader), call, where, then)
        value = reader.called(call)
        return then(self.noting(state, reader), value)

    def _loop(self, node: ast.For | ast.While, state: State, reader: Reader, onwards: Next) -> None:
        """Every round starts from the same arbitrary head, of which only the invariant is known."""
        where, rounds = reader.where, Term(0)
        if isinstance(node, ast.For):
            count, item, asked = self._items(node.iter, reader)
            rounds = when(count > 0, count, 0)
            state = self.noting(state, reader)
            if asked is not None:  # a batch may ask past a `break`, so all the points are paid for
                state = replace(state, allowance=state.allowance - rounds)
        counter = node.target.id if isinstance(node, ast.For) and isinstance(node.target, ast.Name) else ""
        stored = [each for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Store)]
        changed = {each.id for target in stored for each in ast.walk(target) if isinstance(each, ast.Name)}
        changed |= {name for name in state.names if reader.is_list(name)}
        before = {name: each for name, each in state.names.items() if name != counter}
        carried = {name: mapped(self._arbitrary_like, each) for name, each in before.items() if name in changed}
        left, now_kept = self.fresh("Int"), self.fresh("Bool")
        at_head = replace(state, names={**before, **carried})
        counted = {"left": left, "rounds": rounds} if counter else {}
        at_head = at_head.after("round", carried=carried, risk=state.risk, kept=now_kept, **counted)
        hint = self.argument.loop(at_head, self.loops.index(node) + 1)
        risk, kept = (state.risk if hint.risk is None else hint.risk), (state.kept if hint.kept is None else hint.kept)
        cost, credit = lift(hint.cost if counter else 0), lift(hint.credit)
        own = {symbol(left), symbol(now_kept), *(symbol(value.term) for value in leaves(tuple(carried.values())))}
        if own & cost.symbols:
            raise Rejected(f"{where}: the cost of a round must be the same for all")

        def values(end: State, now_left: Term) -> dict[Symbol, Term]:
            changes = {symbol(left): now_left, symbol(now_kept): end.kept}

            def note(head: Value, value: Value) -> None:
                if (head.kind, str(head.n)) != (value.kind, str(value.n)):
                    raise Refused(f"the loop turns {described(head)} into {described(value)}, or changes its variables")
                changes[symbol(head.term)] = value.term

            for name, each in carried.items():
                if name not in end.names:
                    raise Refused(f"{name} may have no value at the head of the loop")
                zipped(note, each, end.names[name])
            return changes

        # The whole loop is paid for at once. A round gets one cost back, and must end with the rest untouched.
        spare = state.allowance - rounds * cost - credit.substitute(values(state, rounds))
        self.need(state, where, "queries", "a round costs 0 queries or more", TRUE if cost.text == "0" else cost >= 0)

        def arrive(how: str, now_left: Term, end: State) -> None:
            changes = values(end, now_left)
            end = end.after("next", left=now_left, carried={name: end.names[name] for name in carried})
            holds, trusted, potential = (each.substitute(changes) for each in (hint.invariant, kept, risk))
            holds = holds if trusted is end.kept else holds & implies(trusted, end.kept)
            self.need(end, where, "always", f"the invariant holds {how}", holds)
            end = end.knowing(holds)
            if potential is not end.risk:
                self.need(end, where, "risk", f"the risk covers the potential {how}", potential <= end.risk)
            if how != "on entry":
                unspent = end.allowance >= spare + credit.substitute(changes)
                self.need(end, where, "queries", "a round asks no more than its share", unspent)
                if hint.variant is not None and not counter:
                    falls = (hint.variant >= 0) & (hint.variant.substitute(changes) <= hint.variant - 1)
                    self.need(end, where, "always", "the loop ends", falls)

        arrive("on entry", rounds, state)
        at_head = at_head.knowing(hint.invariant, *well_formed(tuple(carried.values())), risk=risk, kept=kept)
        at_head = replace(at_head, allowance=spare + credit)
        again = partial(arrive, "after a round", left - 1)
        if isinstance(node, ast.For):
            inside: State | None
            inside, value = item(
                at_head.knowing(left > 0, left <= rounds, allowance=at_head.allowance + cost), rounds - left
            )
            if asked is not None:
                again(inside.knowing(~(is_one := definitions.value(asked, value.term))))
                inside = inside.knowing(is_one)
            inside = replace(inside, names={**inside.names, counter: value})
            outside: State | None = at_head.knowing(left == 0)
        else:
            if hint.variant is None or hint.variant.sort != "Int":
                self.may_not_return(at_head, where)
            inside, outside = self._split(
                node.test, at_head, Reader(state.function, dict(at_head.names), state.n, where=where)
            )
        if inside:
            self.block(node.body, inside, Exits(again, onwards, again))
        if outside:
            onwards(outside.after("end of loop"))

    def _items(self, node: ast.expr, reader: Reader) -> Items:
        call = reader.call_at(node) if isinstance(node, ast.Call) else None
        if call and call.function is range and len(call.arguments) == 1 and not call.keywords:
            return Items(as_term("int", call.arguments[0]), lambda state, done: (state, Value("int", done)))
        if call and isinstance(call.function, str) and call.function == ".below()" and len(call.arguments) == 3:
            # The list has no name, so each of its numbers is as good as drawn when its round begins.
            _, bound, count = map(as_term, ("source", "int", "int"), call.arguments)
            reader.need((bound >= 1) & (count >= 0), "there is something to draw")
            return Items(count, lambda state, _: self.draw_below(state, bound, reader.where))
        if call and call.function is ones_among and len(call.arguments) == 3 and not call.keywords:
            # Nor has a batch of points, and the box answers the same whenever it is asked.
            (f, count, _), n = map(as_term, ("box", "int", "source"), call.arguments), call.arguments[0].n
            reader.need((n >= 1) & (count >= 0), "there is something to draw")
            return Items(count, lambda state, _: self.draw(state, notation.HALF, n, reader.where), f)
        members = as_term("monomial", reader.value(node))
        return Items(definitions.ones(members), lambda state, done: (state, Value("int", nth_one(members, done))))

    def _arbitrary_like(self, value: Value) -> Value:
        return Value(value.kind, self.fresh(value.term.sort), value.n)


def _is_exception(read: Read) -> bool:
    return isinstance(read, type) and issubclass(read, Exception)


def owner(contract: Contract) -> Any:
    """The class of a method."""
    function: Any = contract.procedure
    cls = function.__globals__.get(function.__qualname__.partition(".")[0])
    return cls if isinstance(cls, type) and vars(cls).get(function.__name__) is function else None


class Proofs:
    """Proves contracts, each with those that it uses."""

    def __init__(self, arguments: Callable[[Contract], Argument]) -> None:
        self._arguments = arguments
        self._proved: dict[Contract, list[Theorem]] = {}

    def of(self, contract: Contract, callers: tuple[Contract, ...] = ()) -> list[Theorem]:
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

    def alone(self, contract: Contract) -> tuple[list[Theorem], list[Contract]]:
        """The theorems for its own goals, and the contracts that they take for granted."""
        walk = Walk(argument := self._arguments(contract))
        walk.procedure(contract)
        theorems = argument.prove(walk.goals)
        stated = [implies(all_of(goal.premises), goal.conclusion) for goal in walk.goals]
        return [rules.showing(*pair) for pair in zip(theorems, stated, strict=True)], walk.uses
