"""All that is free to tune. A search decides what a run costs, and never whether its result is right."""
