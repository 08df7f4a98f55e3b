"""What a proved formula trusts: its reading for Z3 over the reals, and bisection in interval arithmetic."""
