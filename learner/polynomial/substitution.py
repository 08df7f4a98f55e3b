"""Putting polynomials in place of variables, and derivatives.

A scan begins by copying the monomials to a list. That fetches many from memory at once, which saves more than it costs.
"""

from collections import defaultdict
from collections.abc import Mapping

from learner.polynomial.monomials import Monomial, Terms, cancel
from learner.polynomial.product import multiply


def substitute(monomials: Terms, images: Mapping[int, Terms]) -> Terms:
    """All variables are replaced at once, so a variable inside an image is left as it is."""
    zeros = {i for i, image in images.items() if not image}
    ones = {i for i, image in images.items() if image == {()}}
    alive = filter(zeros.isdisjoint, list(monomials)) if zeros else monomials
    if len(zeros) + len(ones) == len(images):
        return cancel([m if ones.isdisjoint(m) else tuple([i for i in m if i not in ones]) for m in alive])
    # An image of one monomial goes in at once. For each product of the other replaced variables, keep its cofactor.
    single = {i: next(iter(image)) for i, image in images.items() if len(image) == 1}
    sums = images.keys() - single.keys()
    replaced = set(images)
    listed: dict[Monomial, list[Monomial]] = defaultdict(list)
    for monomial in alive:
        if replaced.isdisjoint(monomial):
            listed[()].append(monomial)
        else:
            rest = {j for i in monomial if i not in sums for j in single.get(i, (i,))}
            listed[tuple([i for i in monomial if i in sums])].append(tuple(sorted(rest)))
    cofactors: dict[int, dict[Monomial, set[Monomial]]] = defaultdict(lambda: defaultdict(set))
    for product, rests in listed.items():
        cofactors[len(product)][product] = set(cancel(rests))
    # Horner's rule, from the longest products down, so that those which begin alike share their multiplications.
    for size in range(max(cofactors, default=0), 0, -1):
        for product, cofactor in cofactors.pop(size, {}).items():
            cofactors[size - 1][product[:-1]] ^= multiply(frozenset(cofactor), images[product[-1]])
    return frozenset(cofactors[0][()])


def derivative(monomials: Terms, cube: Monomial) -> Terms:
    """The sum over all values of the cube's variables: the monomials that hold them all, divided by them."""
    variables = frozenset(cube)
    holding = list(monomials)
    for variable in cube[:2]:  # nearly all fail here, which is cheaper than making a set of each
        holding = [monomial for monomial in holding if variable in monomial]
    return frozenset([tuple([i for i in m if i not in variables]) for m in filter(variables.issubset, holding)])
