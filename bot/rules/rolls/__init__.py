"""Rolls that several people make."""
