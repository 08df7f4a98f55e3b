"""Boxes that are programs, and the child processes that run them."""

from learner.boxes.process.child import Ending, Fault, Process, ProcessError

__all__ = ["Ending", "Fault", "Process", "ProcessError"]
