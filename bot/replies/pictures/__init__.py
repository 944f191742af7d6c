"""Pictures, made for a phone that shows them 300 pixels wide on Discord's dark theme.

`body_part`, `marks`, `piece`, `scenery` and `view` can be imported without loading Pillow.
"""

PAPER = "#1e1f22"
PANEL = "#2f3239"
INK = "#f2f3f5"
FAINT = "#a9aeb8"
GOLD = "#ffd23f"
BLOOD = "#d92d3a"

Point = tuple[float, float]
