"""The gate: which checks there are, how each is judged, and what their results say of each claim."""
