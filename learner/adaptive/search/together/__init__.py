"""Searches whose points do not wait for each other's answers. They serve all outputs at once, in few rounds."""
