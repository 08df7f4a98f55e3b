"""How we know: the engines that check the claims in `specs`, and the gate that runs them."""
