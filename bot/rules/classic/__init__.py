"""What only the 1986 edition does."""
