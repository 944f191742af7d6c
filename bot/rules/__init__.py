"""The game itself: no I/O, no async, no Discord and no prose."""
