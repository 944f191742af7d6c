"""/table, /undo, /fix and /log."""
