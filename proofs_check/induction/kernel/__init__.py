"""All that a "proved" must trust, and nothing else. docs/trust.md says what limits the risk in each file."""
