"""The algorithms of the paper, step for step, with its printed constants."""
