"""Joins the frames that the browser drew into a GIF, so the stage is drawn by one piece of code."""

import base64
import io

from PIL import Image

from perceptron_core import InputError

_MAX_PIXELS = 1_000_000
_WHOLE_MILLISECONDS = 12_000
_FINAL_MILLISECONDS = 2_500


def _frame(text: str) -> Image.Image:
    image = Image.open(io.BytesIO(base64.b64decode(text)), formats=["PNG"])
    if image.width * image.height > _MAX_PIXELS:
        raise ValueError
    return image.convert("RGB").quantize(
        method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
    )


def gif(frames: tuple[str, ...]) -> bytes:
    try:
        first, *rest = map(_frame, frames)
    except ValueError, OSError, Image.DecompressionBombError:
        raise InputError("The frames for the animation did not arrive whole. Try again.") from None
    each = min(900, _WHOLE_MILLISECONDS // len(frames))
    file = io.BytesIO()
    durations = [each] * len(rest) + [_FINAL_MILLISECONDS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
