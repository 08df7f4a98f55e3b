"""How we know: the engines that check the claims in `specs`, and the gate that runs them."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofs_check.gate.run import assert_conforms

__all__ = ["assert_conforms"]


def __getattr__(name: str) -> Any:
    # The gate loads Z3, Hypothesis and SymPy, which `proofs-check conform` has no use for.
    if name == "assert_conforms":
        from proofs_check.gate.run import assert_conforms

        return assert_conforms
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
