"""The engines. Importing this package registers each with `run`."""
