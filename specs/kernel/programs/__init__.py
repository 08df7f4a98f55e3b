"""The reader: from the source of a procedure and its guarantee to goals for the kernel.

What is promised is in `guarantees`, and what is assumed in `words`, `lists` and `assumed`. Python is read by `source`,
`values` and `expressions`. The rules are in `calls` and `walk`, and `goals` is what they exchange with a proof.
"""
