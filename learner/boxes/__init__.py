"""Black boxes, and the oracle that is the only door to them."""

from learner.boxes.oracle import Box, Oracle

__all__ = ["Box", "Oracle"]
