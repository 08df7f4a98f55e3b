"""The language in which claims speak of polynomials and numbers, and its reading as a goal for the kernel."""
