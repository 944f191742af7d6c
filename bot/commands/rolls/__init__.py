"""/roll and /odds."""
