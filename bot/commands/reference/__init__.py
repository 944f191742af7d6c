"""/help and /lookup."""
