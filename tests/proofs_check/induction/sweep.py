"""Make every single change of a constant, an operator or a loop bound in the code that the proofs read.

    python tests/proofs_check/induction/sweep.py [FUNCTION ...]

A change whose proof fails turns the gate red. The others are printed: the proof shows that each keeps the guarantee.
"""

import ast
import importlib
import linecache
import multiprocessing
import pkgutil
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from types import CodeType

import learner
from proofs_check.gate.catalogue import all_claims
from proofs_check.induction import library, programs
from proofs_check.induction.kernel.programs import counts, source, walk
from proofs_check.induction.kernel.programs.assumed import ASSUMED
from proofs_check.induction.kernel.rules import Rejected
from proofs_check.induction.script import Lemma
from specs.guarantees import CONTRACTS

DEADLINE = 30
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


def replacements(node, function):
    text = ast.unparse(node)
    match node:
        case ast.Constant(value=int() | float() as value):
            yield from map(str, [not value] if isinstance(value, bool) else [value + 1, value - 1])
        case ast.Name(ctx=ast.Load()) if type(function.__globals__.get(text)) in (int, float):
            yield from (str(function.__globals__[text] * factor) for factor in (2, 0.5))
        case ast.Name() | ast.Attribute() if text in NAMES and (
            text[:2] != "ln" or NAMES[text] in function.__globals__
        ):
            yield NAMES[text]
        case ast.BinOp():
            yield from (ast.unparse(ast.BinOp(node.left, new(), node.right)) for new in SWAPS.get(type(node.op), []))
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
        for new in replacements(node, function) if isinstance(node, ast.expr) else ():
            before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
            after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
            breaks = "\n" * (node.end_lineno - node.lineno)
            yield node.lineno, ast.unparse(node), new, f"{before.decode()}({new}{breaks}){after.decode()}"


def in_a_copy(work):
    """What `work` returns in a copy of this process, which may spoil its caches."""
    fork = multiprocessing.get_context("fork")
    ours, theirs = fork.Pipe()
    process = fork.Process(target=lambda: theirs.send(work()))
    process.start()
    theirs.close()
    answer = ours.recv() if ours.poll(DEADLINE) else "past the deadline"
    process.kill()
    process.join()
    return answer


def read_by(contract):
    """The names of the functions of `learner` whose source this one proof reads."""
    read, definition = set(), source.definition
    source.definition = lambda function: read.add(function) or definition(function)
    counts.count.cache_clear()
    walk.Walk(programs.argument_for(contract)).procedure(contract)
    ours = [each for each in read if Path(each.__code__.co_filename).is_relative_to(Path(learner.__file__).parent)]
    return [(each.__module__, each.__qualname__) for each in ours]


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
    except Rejected:
        return "red"
    return "harmless"


def main(chosen):
    all_claims()
    readers = {}
    for contract in (each for each in CONTRACTS.values() if each.procedure not in ASSUMED):
        for name in in_a_copy(partial(read_by, contract)):
            readers.setdefault(name, []).append(contract)
    for module in pkgutil.iter_modules(library.__path__, f"{library.__name__}."):
        _ = [each.theorem for each in vars(importlib.import_module(module.name)).values() if isinstance(each, Lemma)]
    verdicts = Counter()
    for (module, name), contracts in sorted(readers.items()):
        function = pkgutil.resolve_name(f"{module}:{name}")
        function = getattr(function, "__wrapped__", function)
        contracts.sort(key=lambda each, name=name: each.procedure.__qualname__ != name)
        if chosen and name not in chosen:
            continue
        unchanged = Path(function.__code__.co_filename).read_text(encoding="utf-8")
        if in_a_copy(partial(judged, function, unchanged, contracts)) != "harmless":
            sys.exit(f"the proofs fail for {name} as it is")
        for line, old, new, text in changes(function):
            verdict = in_a_copy(partial(judged, function, text, contracts))
            verdicts[verdict] += 1
            if verdict != "red":
                print(f"{verdict}: {name}, line {line}: {old}  ->  {new}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))


if __name__ == "__main__":
    main(sys.argv[1:])
