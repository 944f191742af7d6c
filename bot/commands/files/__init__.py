"""/export and /import."""
