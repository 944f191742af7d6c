"""What only the modern edition does."""
