"""Claims about the library beneath the algorithms."""
