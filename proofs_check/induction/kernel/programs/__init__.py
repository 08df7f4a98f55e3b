"""The reader: from the source of a procedure and its guarantee to goals for the kernel."""

# These add to the table of words.
from proofs_check.induction.kernel.programs import bucket_words as bucket_words
from proofs_check.induction.kernel.programs import learner_words as learner_words
from proofs_check.induction.kernel.programs import output_words as output_words
