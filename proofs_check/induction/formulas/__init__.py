"""A search for proofs of formulas over the reals. None of it is trusted: the kernel checks what it finds."""
