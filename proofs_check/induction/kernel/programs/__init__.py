"""The reader: from the source of a procedure and its guarantee to goals for the kernel."""

from proofs_check.induction.kernel.programs import bucket_words as bucket_words  # adds to the table of words
