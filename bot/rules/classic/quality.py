"""The quality ratings that the 1986 rules single out. Lower is better."""

WORST_PASS = 4
FAILURE = 7
