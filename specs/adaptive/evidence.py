"""Checking the proof in a PromiseError, apart from the code that made it."""

from learner import Polynomial, PromiseError
from learner.adaptive import promises
from learner.points import subsets
from specs.verdicts import require


def require_evidence(f: Polynomial, error: PromiseError, sparsity: int | None, degree: int | None) -> None:
    require(all(f.at(point) == answer for point, answer in error.evidence), "the evidence misquotes the box")
    quoted = {point for point, _ in error.evidence}
    if isinstance(error, promises.Disproof):
        _require_subcube(f, error, sparsity, degree)
        below = (error.ones + subset for top in error.monomials for subset in subsets(top, 0, len(top)))
        require(quoted >= {sum(1 << i for i in ones) for ones in below}, "the evidence lacks a point of the subcube")
    if isinstance(error, promises.RankDisproof):
        _require_rank(f, error, sparsity)
        meets = (set(a).intersection(b) for a in error.supports for b in error.supports)
        require(quoted >= {sum(1 << i for i in ones) for ones in meets}, "the evidence lacks an entry of the matrix")


def _require_rank(f: Polynomial, error: promises.RankDisproof, sparsity: int | None) -> None:
    points = [sum(1 << variable for variable in ones) for ones in error.supports]
    basis: list[int] = []
    for a in points:
        row = sum(f.at(a & b) << column for column, b in enumerate(points))
        for vector in basis:
            row = min(row, row ^ vector)
        require(row != 0, "the matrix does not have full rank")
        basis.append(row)
    require(sparsity is not None and sparsity < len(basis), f"rank {len(basis)} breaks no promise")
    require(len(basis) <= f.sparsity, f"{f} has a matrix of rank {len(basis)}")


def _require_subcube(f: Polynomial, error: promises.Disproof, sparsity: int | None, degree: int | None) -> None:
    shown, ones = set(error.monomials), set(error.ones)
    require(not ones & set().union(*shown), "a variable of the evidence is both fixed and free")
    fixed = Polynomial(set(monomial) - ones for monomial in f.monomials)
    require(shown <= fixed.monomials, f"with {error.ones} at 1 the box is {fixed}, which lacks some of {shown}")
    too_many = sparsity is not None and len(shown) > sparsity
    too_large = degree is not None and max(map(len, shown)) > degree
    require(too_many or too_large, f"{Polynomial(shown)} breaks no promise")
