"""All that proofs are written with: the kernel's letters and constructors, and its terms."""

from proofs_check.induction.kernel.notation import *  # noqa: F403
