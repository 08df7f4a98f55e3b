"""The deterministic core of Lemma 9: a hash that separates the relevant variables loses nothing."""

from proofs_check.induction.definitions import box, entry, hashes_into, is_index
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.kernel.terms import Term
from proofs_check.induction.library.points import flip_changes_one_entry
from proofs_check.induction.library.relevance import culprit, only_relevant_variables_matter
from proofs_check.induction.notation import a, f, i, j, k, n, phi, x
from proofs_check.induction.script import Proof, lemma
from specs.paper.lemma_09 import CLAIM


@lemma
def box_is_in_range(proof: Proof) -> None:
    proof.assume(hashes_into(phi, k, n), is_index(j, k))
    proof.show(is_index(box(phi, j), n))
    hypothesis = proof.induct(k)
    proof.using(hypothesis(k=k - 1))


@proves(CLAIM, "lift", f, phi, x)
def lift(proof: ClaimProof) -> None:
    """F(y) is f at a point that agrees with x on each relevant xj: in its box, y can have taken no other."""
    (separated,), (spread,) = proof.quantifiers(), proof.points()
    j = culprit(f, spread, x)
    from_box = proof.coordinate(spread, j)
    _, y = proof.points(from_box.statement)
    from_variable = proof.coordinate(y, box(phi, j))
    (occupant,) = proof.quantifiers(from_variable.statement)
    proof.using(only_relevant_variables_matter(a=spread, b=x), box_is_in_range(j=j, k=n))
    proof.using(from_box, from_variable, *occupant.at(j))
    proof.using(*separated.at(j, occupant.witness), *separated.at(occupant.witness, j))


@proves(CLAIM, "literal", f, phi, i, a, x)
def literal(proof: ClaimProof) -> None:
    """On the relevant variables, π agrees with one of the witness's two points: xi says with which."""
    (separated,), (here, flipped_here, pi) = proof.quantifiers(), proof.points()
    proof.using(box_is_in_range(j=i, k=n))
    for name, condition, spread in [
        ("xi is as in the witness", entry(x, i) == entry(a, box(phi, i)), here),
        ("xi is flipped", Term(True), flipped_here),
    ]:
        j = culprit(f, pi, spread)
        proof.case(
            name,
            condition,
            only_relevant_variables_matter(a=pi, b=spread),
            proof.coordinate(pi, j),
            proof.coordinate(spread, j),
            box_is_in_range(j=j, k=n),
            flip_changes_one_entry(j=box(phi, i), i=box(phi, j)),
            *separated.at(i, j),
            *separated.at(j, i),
        )
