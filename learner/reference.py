"""Our own answer to each task that a program under test can be set."""

from typing import Any

from learner import Oracle, Polynomial, Source, learn
from learner.paper import find_difference, find_monomial
from learner.protocol import Reply, TaskKind, TaskLine
from learner.testers import check_sparsity


def answer(request: TaskLine, box: Oracle) -> Reply:
    """The default learner and tester, and the paper's Figures 1 and 2."""
    common: dict[str, Any] = {"sparsity": request.sparsity, "delta": request.delta}
    if request.kind in (TaskKind.LEARN, TaskKind.CHECK_SPARSITY):
        common |= {"epsilon": request.epsilon, "seed": request.seed, "progress": False}
    else:
        common |= {"degree": request.degree, "source": Source(request.seed)}
    match request.kind:
        case TaskKind.LEARN:
            # A task keeps its promises, so with a degree there is no need to make sure of ε as well.
            exact: dict[str, Any] = {} if request.degree is None else {"degree": request.degree, "epsilon": None}
            return learn(box, **common | exact).polynomial
        case TaskKind.CHECK_SPARSITY:
            return check_sparsity(box, **common).accepted
        case TaskKind.FIND_DIFFERENCE:
            return find_difference(box, **common)
        case TaskKind.FIND_MONOMIAL:
            return Polynomial([find_monomial(box, **common)])
