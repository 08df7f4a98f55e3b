"""The default learner. It searches optimistically, and stops only on a test that is proved."""

from learner.adaptive.loop import learn_adaptively

__all__ = ["learn_adaptively"]
