"""The purely numeric steps of section 3, for all values of their parameters. Each lemma's claim includes its own."""
