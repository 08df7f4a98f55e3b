"""Statements about numbers in a finite range, by the balls of Arb."""
