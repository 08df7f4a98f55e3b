"""Theorem 4: the main learner, and its exponent γ."""

from specs.claim import Claim
from specs.paper.theorem_4 import algorithm, errata, exponent, proof, search

CLAIM = Claim(
    id="theorem-4",
    title="The main learner and its exponent",
    place="Theorem 4, section 3.3",
    says="Fix β ≥ 1 and let ε = 1/s^β. Composing Lemmas 6, 9 and 11 learns an s-sparse polynomial properly, to "
    "within ε and with probability 2/3, from (s/ε)^(γ(β)+o(1)) + O(s log(1/ε) log n) queries. γ is at most 4, "
    "decreases, beats the earlier s²/ε from β = 4.923, and is below 1 from β = 6.219.",
    latex=[
        r"q_U = (s/\epsilon)^{\gamma(\beta) + o_s(1)} + O(s \log(1/\epsilon) \log n)",
        r"\gamma(\beta) = \min_{0 < \eta \leq 1} \frac{\eta + 1}{\beta + 1}"
        r" + (1 + 1/\eta)\, H_2\left(\frac{1}{(1 + 1/\eta)(\beta + 1)}\right)",
        r"\gamma(\beta) = \frac{\log \beta}{\beta} + \frac{4.4126\ldots}{\beta}"
        r" - \Theta\left(\frac{\log \beta}{\beta^2}\right)",
    ],
    parts=[*algorithm.PARTS, *search.PARTS, *proof.PARTS, *exponent.PARTS],
    conditions=["β ≥ 1 is fixed, and s grows"],
    uses=["lemma-6", "lemma-9", "lemma-11", "majority"],
    covers=algorithm.COVERS,
    argued_only=[
        "That the checked limits and factors multiply out to (7), which uses the continuity of H.",
        "That a slope of one sign makes a function monotone, and that bounds which hold for each η pass to γ.",
        "The success probability of the composed learner at all sizes.",
    ],
    beside=["The running time O(q·n).", "The note that the algorithm also works for β < 1."],
    errata=[*errata.ERRATA, *search.ERRATA],
)
