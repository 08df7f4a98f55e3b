"""The default learner. It searches optimistically, and stops only on a test that is proved."""

from learner.adaptive.learner import learn_adaptively
from learner.adaptive.memory import Memory

__all__ = ["Memory", "learn_adaptively"]
