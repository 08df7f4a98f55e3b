"""Definitions, and the lemmas about them that several results share."""
