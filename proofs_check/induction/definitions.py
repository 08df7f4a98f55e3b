"""The functions that proofs speak of. What they mean is trusted, so they are defined in the kernel."""

from specs.kernel.definitions import *  # noqa: F403
