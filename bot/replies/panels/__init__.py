"""The private panels behind a turn card's Attack…, Move… and More…"""

from bot.controls import Button

BACK = Button("Back", "/turn back", row=9)
