"""Theorem 3, through our reconstruction of the reduction that it cites. docs/tester-proofs.md has the proofs."""

from learner.testers import asking, blocks, bounds, checking, compare, learners, reduction, shortcut, simple
from specs.claim import Claim, Erratum
from specs.paper.theorem_3 import comparison, constants, exponent, literals, public, search, simple_learner

CLAIM = Claim(
    id="theorem-3",
    title="Testing sparse polynomials",
    place="Theorem 3; sections 1.2 and 2.3",
    says="Fix β ≥ 1 and let ε = 1/s^β. A tester tells s-sparse polynomials from functions ε-far from them all with "
    "(s/ε)^(log β/β + O(1/β)) + Õ(s/ε) queries, whatever n is, which is Õ(s/ε) for β > 3.404. The paper only "
    "cites the reduction from testing to learning; the one checked here is our reconstruction of it.",
    latex=[
        r"Q = \left(\frac{s}{\epsilon}\right)^{\frac{\log\beta}{\beta} + O(1/\beta)}"
        r" + \tilde{O}\left(\frac{s}{\epsilon}\right)",
        r"\beta > 3.404 \Rightarrow Q = \tilde{O}\left(\frac{s}{\epsilon}\right)",
    ],
    parts=[
        *public.PARTS,
        *exponent.PARTS,
        *constants.PARTS,
        *comparison.PARTS,
        *search.PARTS,
        *literals.PARTS,
        *simple_learner.PARTS,
    ],
    conditions=["β ≥ 1 is fixed", "the reduction that the paper cites is as we reconstruct it"],
    # Theorem 6's learner runs at a small δ by selection, and the shortcut of `compare` accepts on `learn`'s guarantee.
    uses=["lemma-2", "theorem-6", "selection", "adaptive"],
    covers=[asking, blocks, bounds, checking, compare, learners, reduction, shortcut, simple],
    argued_only=[
        "That the parts add up to completeness and soundness for every n and every box: the case analysis is "
        "in docs/tester-proofs.md.",
        "The Blum-Luby-Rubinfeld theorem and Chernoff's bound, which that proof uses.",
        "The step from the exact costs, checked on a grid, to the Õ and O(1/β) of the statement, for fixed β.",
    ],
    beside=[
        "That the tester runs in polynomial time.",
        "That our reduction is the one in reference [9]: we did not have that text, and claim only the same bound.",
        "The earlier testers and the lower bounds Ω(1/ε) and Ω(s log s) that section 1.2 quotes.",
    ],
    errata=[
        *exponent.ERRATA,
        Erratum(
            place="Section 1.2, the lower bounds",
            kind="typo",
            printed="Blaise et al. [5]",
            corrected="Blais et al. [5], as in the list of references",
            consequence="None.",
        ),
    ],
)
