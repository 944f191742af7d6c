"""Messages that are played by taps: the turn card and its panels, the called roll and the board."""

from bot.controls import Button

BACK = Button("Back", "/turn back", row=9)
