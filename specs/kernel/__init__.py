"""All that a "proved" must trust, and nothing else. docs/trust.md says what limits the risk in each file."""


class Undecided(Exception):
    """An engine could neither confirm nor refute the statement."""
