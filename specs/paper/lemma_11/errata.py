from typing import Any

from learner import Oracle, Polynomial, Source, paper
from specs.claim import Erratum
from specs.strategies import ZERO
from specs.verdicts import require


def without_a_stop_rule(printed: bool) -> None:
    f, n, source = Polynomial([(0,)]), 2, Source(0)
    asked = dict[str, Any](degree=1, sparsity=2, delta=1e-12, source=source)
    if printed:
        h = ZERO
        for _ in range(2):
            h += Polynomial([paper.find_monomial(Oracle.of(f + h, n), **asked)])
    else:
        h = paper.learn_exactly(Oracle.of(f, n), **asked)
    require(h == f, f"for f = {f}, m = 2, d = 1 and s = 2, the second round runs on 0, and the result is {h}")


ERRATA = [
    Erratum(
        place="Proof of Lemma 11",
        kind="gap",
        affects="proof",
        printed="Each round runs FindMonomial on f + h at δ/s, with no rule for stopping.",
        corrected="Before each round, run Test on f + h and stop if it finds nothing; give each call δ/(2s). "
        "FindMonomial fails on 0, and f, or a projection of it, may have fewer than s monomials.",
        consequence="None: the bound on the queries is unchanged. The proof is right for exactly s monomials, as the "
        "class is defined; the rule is needed because Theorem 4 applies the lemma to projections.",
        witness=without_a_stop_rule,
        repair="lemma-11.success",
    ),
    Erratum(
        place="Lemma 11",
        kind="transcription",
        printed="The exponent is H2(min((⌈log s⌉ + 1)/d, 1/2)).",
        corrected="It is d·H2(min((⌊log s⌋ + 1)/d, 1/2)), as in Lemma 10.",
        consequence="None.",
    ),
]
