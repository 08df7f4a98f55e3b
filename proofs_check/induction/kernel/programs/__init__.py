"""The reader: from the source of a procedure and its guarantee to goals for the kernel."""
