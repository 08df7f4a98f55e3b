"""A catalogue of plausible mistakes in `learner`. The quick profile must refute each, and name the claim."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
BOUNDS, STOP = "paper/bounds.py", "adaptive/stop.py"

# name: (claim, file, right, wrong)
MISTAKES = {
    "⌊log s⌋ for ⌊log s⌋ + 1 in Test": ("lemma-5", BOUNDS, "(floor_log(sparsity) + 1) /", "floor_log(sparsity) /"),
    "a floor for a ceiling": ("lemma-5", BOUNDS, "math.ceil(Fraction(math.exp2", "math.floor(Fraction(math.exp2"),
    "Test draws uniformly": ("lemma-5", "paper/difference.py", "source.bits(p, size", "source.bits(0.5, size"),
    "Test reuses one sample": (
        "lemma-5",
        "paper/difference.py",
        "bits(p, size, f.n)",
        "bits(p, 1, f.n).repeat(size, 0)",
    ),
    "Test returns the batch's first point": ("lemma-5", "paper/difference.py", "= points[first]", "= points[0]"),
    "XOR for the union": ("lemma-6", "paper/projection.py", "seen |= {", "seen ^= {"),
    "the projection keeps with 1 − p": ("lemma-6", "paper/projection.py", "bits(p, f.n)", "bits(1 - p, f.n)"),
    "monomials of the limiting size lost": ("lemma-6", "paper/projection.py", "<= small", "< small"),
    "δ not split among the projections": ("lemma-6", "paper/projection.py", "INNER_DELTA / projections", "INNER_DELTA"),
    "one bit too few at a power of two": ("lemma-7", BOUNDS, "1 + n.bit_length()", "1 + (n - 1).bit_length()"),
    "a negated literal misread": ("lemma-7", "paper/literal.py", "answers[1:] ^ answers[0]", "answers[1:]"),
    "the largest monomial for the smallest": ("lemma-8", "paper/relevance.py", "min(holders", "max(holders"),
    "too few boxes": (
        "lemma-9",
        BOUNDS,
        "(2 * max(degree, 1) * sparsity) ** 2",
        "2 * (max(degree, 1) * sparsity) ** 2",
    ),
    "a box's index for its variable's": (
        "lemma-9",
        "paper/hashing.py",
        "members[literal.variables[0]]",
        "literal.variables[0]",
    ),
    "half the repetitions": ("lemma-10", BOUNDS, "8 * max(degree, 1)", "4 * max(degree, 1)"),
    "the wrong p": ("lemma-10", BOUNDS, "math.exp2(-1 / max(degree, 1))", "math.exp(-1 / max(degree, 1))"),
    "b for a∗b": ("lemma-10", "paper/monomial.py", "a & source.bits", "source.bits"),
    "a missing stop rule": ("lemma-11", "paper/exact.py", "            break\n", "            pass\n"),
    "δ not split for the stop rule": ("lemma-11", BOUNDS, "delta / (2 * sparsity)", "delta / sparsity"),
    "the first run for the majority": ("majority", "paper/majority.py", "most_common(1)[0][0]", "popitem()[0]"),
    "a biased sampler": ("randomness", "randomness.py", "round(p * 2**32)", "round(p * 256) << 24"),
    "modulo bias": (
        "randomness",
        "randomness.py",
        "value for value in values if value < bound",
        "value % bound for value in values",
    ),
    "no second FindMonomial": (
        "lemma-14",
        "paper/sampling.py",
        "monomial_below(rest, indicator(candidate, f.n))",
        "candidate",
    ),
    "8/7 upside down": ("lemma-14", BOUNDS, "8 / (7 * epsilon)", "7 / (8 * epsilon)"),
    "a variable remembered unconfirmed": (
        "theorem-4",
        "paper/search.py",
        " or _value_with(f, with_old, [variable]) == at_old",
        "",
    ),
    "each variable searched for again": ("theorem-4", "paper/search.py", "        self.known.add(variable)\n", ""),
    "ones outside the monomial": ("theorem-6", "paper/small_beta.py", "np.zeros(f.n", "np.ones(f.n"),
    "LearnPoly at ε for ε/2": (
        "theorem-6",
        "paper/small_beta.py",
        "epsilon=epsilon / 2, source",
        "epsilon=epsilon, source",
    ),
    "all of δ for each stop test": ("stop-rule", STOP, "task.delta / (attempt * (attempt + 1))", "task.delta"),
    "s for s + |h|": ("stop-rule", STOP, "max(s + size, 1)", "max(s, 1)"),
    "the tests not counted": ("stop-rule", STOP, "self._attempts += 1", "self._attempts = 1"),
    "a certified step too shallow": (
        "certified-step",
        "adaptive/promises.py",
        "(left + 1).bit_length()",
        "left.bit_length()",
    ),
    "s monomials as proof of more than s": (
        "false-promise",
        "adaptive/promises.py",
        "len(true) > sparsity",
        "len(true) >= sparsity",
    ),
    "the tester's learner uncapped": ("theorem-3", "testers/compare.py", "learner.learn(box", "learner.learn(f"),
    "s + 1 monomials accepted": (
        "theorem-3",
        "testers/compare.py",
        "h.sparsity > sparsity:",
        "h.sparsity > sparsity + 1:",
    ),
    "votes not compared": (
        "theorem-3",
        "testers/reduction.py",
        "(ballots != ballots[0]).any()",
        "(ballots != ballots[0]).all()",
    ),
    "batches too large to stop early": ("query-counts", "points.py", "first: int = 4", "first: int = 64"),
}


def gate_on_changed_copy(folder, file, source, claim):
    for package in ("learner", "specs", "proofs_check"):
        shutil.copytree(ROOT / package, folder / package)
    (folder / file).write_text(source, encoding="utf-8")
    shutil.rmtree((folder / file).parent / "__pycache__", ignore_errors=True)
    command = [sys.executable, "-m", "proofs_check", claim, "--profile", "quick", "--fail-fast", "--jobs", "1"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=1800)


@pytest.mark.parametrize("name", MISTAKES)
def test_the_gate_catches(name, tmp_path):
    claim, file, right, wrong = MISTAKES[name]
    source = (ROOT / "learner" / file).read_text(encoding="utf-8")
    assert source.count(right) == 1, "the code has changed: make the same mistake in its new form"
    done = gate_on_changed_copy(tmp_path, f"learner/{file}", source.replace(right, wrong), claim)
    assert done.returncode == 1, done.stdout + done.stderr
    assert f"RED in {claim}:" in done.stdout
