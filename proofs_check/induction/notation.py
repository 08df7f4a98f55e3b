"""All that proofs are written with: the kernel's letters and constructors, and its terms."""

from specs.kernel.notation import *  # noqa: F403
