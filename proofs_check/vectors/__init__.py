"""Test vectors for other implementations, made by `learner` and cross-checked as they are written."""
