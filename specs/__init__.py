"""What is true: each statement of the paper, and of our own learner, as an executable claim."""
