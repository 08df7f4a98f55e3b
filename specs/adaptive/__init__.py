"""Claims about the default learner. They are ours, not the paper's."""
