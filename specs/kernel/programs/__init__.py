"""The reader: from the source of a procedure and its guarantee to goals for the kernel."""

# These add to the table of words.
from specs.kernel.programs import bucket_words as bucket_words
from specs.kernel.programs import learner_words as learner_words
from specs.kernel.programs import output_words as output_words
