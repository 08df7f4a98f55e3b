"""Theorem 6: the learner for small β, and its exponent γ′."""

from specs.claim import Claim
from specs.paper.theorem_6 import algorithm, errata, exponent, proof

CLAIM = Claim(
    id="theorem-6",
    title="The learner for small β",
    place="Theorem 6, section 5",
    says="Fix β > 0 and let ε = 1/s^β. Projecting, hashing and running Figure 3 learns an s-sparse polynomial "
    "properly, to within ε and with probability 2/3, from (s/ε)^(γ′(β)+o(1)) + O(s log(1/ε) log n) queries. "
    "γ′ is below γ up to β = 6.218, below the exponent of s²/ε for β > 1, and 1 from β = 3.404.",
    latex=[
        r"q'_U = (s/\epsilon)^{\gamma'(\beta) + o_s(1)} + O(s \log(1/\epsilon) \log n)",
        r"\gamma'(\beta) = \max\left(1, \frac{1}{\beta + 1}"
        r" + H_2\left(\min\left(\frac{1}{\beta + 1}, \frac{1}{2}\right)\right)\right)",
    ],
    parts=[*algorithm.PARTS, *proof.PARTS, *exponent.PARTS],
    conditions=["β > 0 is fixed, and s grows", "the first summand is read up to logarithmic factors"],
    uses=["lemma-5", "lemma-7", "lemma-9", "lemma-14", "theorem-4"],
    covers=algorithm.COVERS,
    argued_only=[
        "That the checked limits multiply out to (12) and (13) and add up to q′, which uses the continuity of H.",
        "That the checked numbers bound the events they stand for, and (11) itself at all sizes.",
    ],
    beside=[
        "The running time O(q′·n). It needs the m boxes to be stored sparsely, since m can exceed n.",
    ],
    errata=[*errata.ERRATA, *algorithm.ERRATA],
)
