"""The statements of the paper, one claim for each."""
