"""What the chart and the map share. Importing this loads Pillow."""

import io
from functools import cache

from PIL import Image, ImageFont

PAPER = "#fbfaf6"
INK = "#1f2328"
FAINT = "#6b7078"


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font, so that every host draws alike. It has only Latin letters."""
    return ImageFont.load_default(size)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
