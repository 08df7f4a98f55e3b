"""The reader: from a procedure and its guarantee to goals. docs/program-proofs.md gives an order to read it in."""
