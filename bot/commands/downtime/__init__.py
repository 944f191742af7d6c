"""/time, /treat, /hazard and /travel."""
