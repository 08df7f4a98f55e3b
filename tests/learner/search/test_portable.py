import ast
import math
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from learner.adaptive import search
from learner.adaptive.search import portable

RUNS = """
import hashlib, random
from learner import Oracle, Polynomial, learn

for seed in range(100):
    source, asked = random.Random(seed), hashlib.sha256()
    f = Polynomial(source.sample(range(100), 4) for _ in range(16))
    learn(Oracle.from_int(lambda x: asked.update(b"%d," % x) or f.at(x), 100), sparsity=16, degree=4, seed=seed)
    print(asked.hexdigest())
"""


def test_logarithms_and_powers_are_as_accurate_as_they_say():
    xs = np.concatenate([np.geomspace(1e-300, 1e300, 999), 1 - np.geomspace(1e-12, 0.5, 99)])
    assert list(map(portable.log, xs)) == pytest.approx(np.log(xs), rel=1e-6, abs=0)
    assert portable.logs(xs) == pytest.approx(np.log(xs), rel=1e-3, abs=0)
    ys = np.linspace(-600, 600, 9999)
    assert list(map(portable.exp, ys)) == pytest.approx(np.exp(ys), rel=1e-6, abs=0)
    assert portable.exps(ys) == pytest.approx(np.exp(ys), rel=1e-3, abs=0)
    assert portable.exps(np.array([-1e30, -math.inf])).tolist() == [0, 0]
    assert (portable.power(0, 3), portable.power(1, 3)) == (0, 1)


def test_no_search_calls_a_function_whose_last_place_depends_on_the_processor():
    varying = {"log", "log2", "log10", "log1p", "exp", "exp2", "expm1", "tanh", "pow", "power", "geomspace", "lgamma"}
    for path in Path(search.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("np", "math"):
                assert node.attr not in varying, f"{path.name}, line {node.lineno}"
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
                assert ast.unparse(node.left) == "2", f"{path.name}, line {node.lineno}"


def test_a_seed_asks_the_same_queries_without_vector_instructions():
    features = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    plain = {"NPY_DISABLE_CPU_FEATURES": " ".join(features), "OPENBLAS_CORETYPE": "Nehalem"}
    first, second = (
        subprocess.check_output([sys.executable, "-c", RUNS], env=os.environ | changes, text=True)
        for changes in ({}, plain)
    )
    assert len(set(first.split())) == 100
    assert first == second
