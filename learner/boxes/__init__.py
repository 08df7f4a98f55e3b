"""Black boxes, and the meter that is the only door to them."""

from learner.boxes.meter import Box, Budgeted, Meter
from learner.boxes.oracle import BlackBox, Oracle

__all__ = ["BlackBox", "Box", "Budgeted", "Meter", "Oracle"]
