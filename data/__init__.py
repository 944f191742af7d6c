"""The figures of both editions, as CSV."""
