"""Text to typed terms, names to things, and suggestions."""
