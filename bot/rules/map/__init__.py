"""The optional hex map, and what stands and lies on it."""
