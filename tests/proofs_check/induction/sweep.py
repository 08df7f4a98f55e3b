"""Make every single change of a constant, an operator or a loop bound in the code that the proofs read.

    python tests/proofs_check/induction/sweep.py [FUNCTION ...]

A change whose proof fails turns the gate red. Of each of the others, the proof shows that it keeps the guarantee.
"""

import ast
import gc
import importlib
import linecache
import multiprocessing
import pkgutil
import resource
import sys
from collections import Counter
from fractions import Fraction
from functools import partial, reduce
from pathlib import Path
from types import CodeType

import learner
from proofs_check.gate.catalogue import all_claims
from proofs_check.induction import library, programs, results
from proofs_check.induction.obligations import obligations
from proofs_check.induction.script import Lemma
from specs.guarantees import CONTRACTS
from specs.kernel import rules
from specs.kernel.programs import expressions, source, walk
from specs.kernel.programs.assumed import ASSUMED

DEADLINE = 15  # seconds of CPU. On some false goals Z3 overruns its limit on steps
SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Mod: [ast.FloorDiv],
    ast.LShift: [ast.RShift],
}
NAMES = {"min": "max", "max": "min", "math.ceil": "math.floor", "math.floor": "math.ceil"}
NAMES |= {"ln_above": "ln_below", "ln_below": "ln_above"}


def named(text, function):
    """The constant that a name such as HALF or bounds.INNER_DELTA stands for."""
    first, *others = text.split(".")
    return reduce(lambda owner, name: getattr(owner, name, None), others, function.__globals__.get(first))


def replacements(node, function):
    text = ast.unparse(node)
    match node:
        case ast.Constant(value=int() | float() as value):
            yield from map(str, [not value] if isinstance(value, bool) else [value + 1, value - 1])
        case ast.Name(ctx=ast.Load()) | ast.Attribute() if type(value := named(text, function)) in (int, float):
            yield from map(str, [value + 1, value - 1] if type(value) is int else [value * 2, value / 2])
        case ast.Name(ctx=ast.Load()) | ast.Attribute() if type(named(text, function)) is Fraction:
            yield from (f"{text} * 2", f"{text} / 2")
        case ast.Name() | ast.Attribute() if text in NAMES and (
            text[:2] != "ln" or NAMES[text] in function.__globals__
        ):
            yield NAMES[text]
        case ast.BinOp():
            yield from (ast.unparse(ast.BinOp(node.left, new(), node.right)) for new in SWAPS.get(type(node.op), []))
        case ast.AugAssign():
            yield from (ast.unparse(ast.AugAssign(node.target, new(), node.value)) for new in SWAPS[type(node.op)])
        case ast.BoolOp():
            yield from (ast.unparse(ast.BoolOp(new(), node.values)) for new in SWAPS[type(node.op)])
        case ast.Compare():
            for place, op in enumerate(node.ops):
                for new in SWAPS[type(op)]:
                    ops = [*node.ops[:place], new(), *node.ops[place + 1 :]]
                    yield ast.unparse(ast.Compare(node.left, ops, node.comparators))
        case ast.UnaryOp(operand=operand) if not isinstance(operand, ast.Constant):
            yield ast.unparse(operand)
        case ast.Call(func=ast.Name(id="range"), args=[count]):
            yield from (
                form.format(ast.unparse(count)) for form in ["range({} - 1)", "range({} + 1)", "range(min({}, 123457))"]
            )


def changes(function):
    """Each as (line, old text, new text, the whole file). No other line moves."""
    lines = Path(function.__code__.co_filename).read_bytes().splitlines(keepends=True)
    for node in (each for statement in source.definition(function).body for each in ast.walk(statement)):
        for new in replacements(node, function) if isinstance(node, ast.expr | ast.AugAssign) else ():
            before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
            after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
            breaks = "\n" * (node.end_lineno - node.lineno)
            placed = f"({new}{breaks})" if isinstance(node, ast.expr) else new + breaks
            yield node.lineno, ast.unparse(node), new, before.decode() + placed + after.decode()


def in_a_copy(work, seconds=DEADLINE):
    """What `work` returns in a copy of this process, which may spoil its caches."""
    fork = multiprocessing.get_context("fork")
    ours, theirs = fork.Pipe()
    process = fork.Process(
        target=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)) or theirs.send(work())
    )
    process.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return "past the deadline"
    finally:
        process.join()


def lemmas():
    packages = (pkgutil.iter_modules(each.__path__, f"{each.__name__}.") for each in (library, results))
    modules = [importlib.import_module(module.name) for package in packages for module in package]
    return [each for module in modules for each in vars(module).values() if isinstance(each, Lemma)]


def survey(contracts):
    """Of the code as it is: the proofs that read each function, Z3's answers, and the lemmas that speak of no code."""
    readers, answers, ask, definition = {}, {}, rules.ask_z3, source.definition
    rules.ask_z3 = lambda *query: answers.setdefault(query, ask(*query))
    for contract in contracts:
        programs.PROOFS.alone(contract)
    proved = [(place, each.theorem) for place, each in enumerate(lemmas()) if "theorem" in vars(each)]
    pure = [place for place, each in proved if "$code_" not in "".join(obligations(each).values())]
    for place, contract in enumerate(contracts):
        read = set()
        source.definition = lambda function, read=read: read.add(function) or definition(function)
        expressions.read_count.cache_clear()
        walk.Walk(programs.argument_for(contract)).procedure(contract)
        for each in read:
            if Path(each.__code__.co_filename).is_relative_to(Path(learner.__file__).parent):
                readers.setdefault((each.__module__, each.__qualname__), []).append(place)
    return readers, answers, pure


def judged(function, text, contracts):
    code = function.__code__
    linecache.cache[code.co_filename] = (len(text), None, text.splitlines(keepends=True), code.co_filename)
    found = [compile(text, code.co_filename, "exec", dont_inherit=True)]
    for each in found:
        found += (constant for constant in each.co_consts if isinstance(constant, CodeType))
    (function.__code__,) = (each for each in found if each.co_qualname == code.co_qualname)
    try:
        for contract in contracts:
            programs.PROOFS.alone(contract)
    except rules.Rejected:
        return "red"
    except Exception as error:
        return f"red, by {type(error).__name__}"
    return "proved"


def main(chosen):
    all_claims()
    contracts = [each for each in CONTRACTS.values() if each.procedure not in ASSUMED]
    readers, answers, pure = in_a_copy(partial(survey, contracts), seconds=300)
    # What a change cannot touch is worked out once, and each copy inherits it.
    rules.ask_z3 = lambda *query, ask=rules.ask_z3: answers.get(query) or ask(*query)
    _ = [each.theorem for place, each in enumerate(lemmas()) if place in pure]
    gc.disable()
    verdicts = Counter()
    for (module, name), places in sorted(readers.items()):
        if chosen and name not in chosen:
            continue
        function = expressions.uncached(pkgutil.resolve_name(f"{module}:{name}"))
        proofs = sorted((contracts[place] for place in places), key=lambda each: each.procedure.__qualname__ != name)
        unchanged = Path(function.__code__.co_filename).read_text(encoding="utf-8")
        if in_a_copy(partial(judged, function, unchanged, proofs)) != "proved":
            sys.exit(f"the proofs fail for {name} as it is")
        for line, old, new, text in changes(function):
            verdicts[verdict := in_a_copy(partial(judged, function, text, proofs))] += 1
            print(f"{verdict}: {name}, line {line}: {old}  ->  {new}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))


if __name__ == "__main__":
    main(sys.argv[1:])
