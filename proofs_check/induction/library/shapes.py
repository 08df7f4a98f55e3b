"""What a script may ask about the shape of its procedure, so that one script serves for either."""

import ast

from proofs_check.induction.programs import At
from specs.kernel.programs import source


def leaves_early(at: At) -> bool:
    """Whether a loop has a `break` or a `return`. Its invariant may then say that the reason for it has not come up."""
    loops = (node for node in ast.walk(source.definition(at.procedure)) if isinstance(node, ast.For | ast.While))
    return any(isinstance(node, ast.Break | ast.Return) for loop in loops for node in ast.walk(loop))
