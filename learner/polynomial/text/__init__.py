"""Reading and writing polynomials and tables."""
