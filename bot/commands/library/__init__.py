"""A person's library: saving to it, loading from it, and /library."""
