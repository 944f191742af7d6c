"""Numbered SQL scripts. A released one never changes."""
