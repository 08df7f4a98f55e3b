"""What to write in place of code that the reader refuses."""

import re

from specs.kernel.programs.source import Refused

# By a pattern of the refusal's message.
_RESPELLINGS = {
    r"is no word for .*float": "Arithmetic on a float may round, so write Fraction(x).",
    r"_ / _ is no word for an int, an int": "A quotient of ints is a float, and may round: write Fraction(a, b).",
    r"_ \*\* _ is no word for an int": "The exponent of an int must be a constant: write 1 << k, or use a Fraction.",
    r"\b(log\w*|exp\w*|sqrt|pow) is neither": "It gives a float, which may round either way. Write k.bit_length() for "
    "⌈log2(k + 1)⌉, and otherwise ln_above, ln_below, exp2_above or power_below of learner/paper/rounding.py.",
    r" for .* in .* is outside": "Write a `for` loop that appends to a list, and then np.array of that list.",
    r"no word for a point, a point": "NumPy compares points entry by entry. Compare the ones that they have, as in "
    "support(a & b) == support(a).",
    r"no word for a dict|a dict that": "A proof knows no dict. Keep a list of integers that is only appended to.",
}
_NO_HINT_HELPS = "No hint mends this: the code must keep to the subset in docs/program-proofs.md."


def with_advice(refused: Exception) -> str:
    if isinstance(refused, RecursionError):
        return f"some function calls itself\n  Write a loop.\n  {_NO_HINT_HELPS}"
    if not isinstance(refused, Refused):
        return str(refused)
    advice = (text for pattern, text in _RESPELLINGS.items() if re.search(pattern, refused.args[0]))
    return "\n  ".join([str(refused), *advice, _NO_HINT_HELPS])
