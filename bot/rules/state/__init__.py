"""The saved parts of a table that belong to one edition or to a career. They hold no rules."""
