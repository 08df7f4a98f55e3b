"""Lemma 13: a needle in a haystack."""

from learner.paper import adversary, lower_bounds
from specs.claim import Claim
from specs.paper.lemma_13.checks import PARTS
from specs.paper.lemma_13.errata import ERRATA

CLAIM = Claim(
    id="lemma-13",
    title="Learning needs a power of s/ε queries",
    place="Section 4, Lemma 13",
    says="Let k = log(1/ε) − 1 ≤ n, and let C hold the polynomials that are 1 at a single setting of k variables, "
    "one with at most log s zeros. A learner that is ε-close with probability 1 − δ needs (1−δ)|C| − 1 queries "
    "on some member of C. For ε = 1/s^β that is the printed power of s/ε, up to a factor log(1/ε).",
    latex=[
        r"q \geq (1-\delta)\,|C| - 1, \quad |C| = \sum_{i \leq \log s} \binom{\log(1/\epsilon) - 1}{i}",
        r"|C| = \tilde{\Omega}\left((s/\epsilon)^{\beta H_2(\min(1/\beta,\, 1/2))/(\beta+1)}\right)",
    ],
    conditions=["n ≥ log(1/ε) − 1", "Ω is read as Ω̃"],
    uses=["lemma-1", "lemma-12"],
    covers=[lower_bounds, adversary],
    parts=PARTS,
    argued_only=[
        "Yao's principle, as in Lemma 12.",
        "For every k, that a deterministic learner names at most q + 1 members: its run on answers that are all 0 "
        "is also its run on every member that none of those q queries hits.",
        "The entropy estimate beyond the checked range, and where s or 1/ε is no power of two.",
    ],
    errata=ERRATA,
)
