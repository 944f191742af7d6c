"""Dice of any game, such as 4d6kh3: their notation, their rolling and their odds."""
