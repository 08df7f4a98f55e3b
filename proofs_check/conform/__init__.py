"""Check a program in any language against the paper, by playing its black box (docs/conformance.md)."""
