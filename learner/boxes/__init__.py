"""Black boxes, and the oracle that is the only door to them."""

from learner.boxes.oracle import BlackBox, Box, Oracle

__all__ = ["BlackBox", "Box", "Oracle"]
