"""Plays the rules on a copy of the table, to find what is legal, likely and best. It holds no rule of its own."""
