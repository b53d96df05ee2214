"""Validating, re-encoding and deleting uploaded pictures."""

from functools import partial
from io import BytesIO
from typing import IO
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
lazy from PIL import Image, ImageOps

from reviewsite.core.exceptions import InputError

MAX_SIDE_PIXELS = 900
MAX_UPLOAD_PIXELS = 80_000_000
_UPLOAD_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_JPEG_QUALITY = 85


def prepare_picture(upload: IO[bytes]) -> ContentFile[bytes]:
    """Re-encode `upload` as an upright, downscaled JPEG with no metadata and a random name.

    Raise `InputError` if it is corrupt, too large or in an unsupported format.
    """
    try:
        thumbnail = _decode_thumbnail(upload)
    except Image.DecompressionBombError:
        raise InputError(
            f"A picture can have {MAX_UPLOAD_PIXELS // 10**6} million pixels."
        ) from None
    except OSError, SyntaxError, ValueError:
        raise InputError("This is not a whole JPEG, PNG, WebP or GIF picture.") from None
    # Pasting onto a new image flattens transparency and drops the metadata.
    flattened = Image.new("RGB", thumbnail.size, "white")
    flattened.paste(thumbnail, mask=thumbnail)
    buffer = BytesIO()
    flattened.save(buffer, "JPEG", quality=_JPEG_QUALITY)
    return ContentFile(buffer.getvalue(), f"{uuid4().hex}.jpg")


def delete_picture_on_commit(name: str | None) -> None:
    """Delete the stored file `name`, if any, once the rows that referred to it are committed."""
    if name:
        transaction.on_commit(partial(default_storage.delete, name), robust=True)


def _decode_thumbnail(upload: IO[bytes]) -> Image.Image:
    """Return `upload` in RGBA, downscaled, and rotated by its EXIF orientation."""
    with Image.open(upload, formats=_UPLOAD_FORMATS) as image:
        if image.width * image.height > MAX_UPLOAD_PIXELS:
            raise Image.DecompressionBombError
        # `convert` would clip 16-bit greyscale instead of scaling it.
        is_16_bit = image.mode.startswith("I")
        thumbnail = image.point(lambda level: level / 257).convert("L") if is_16_bit else image
        thumbnail.thumbnail((MAX_SIDE_PIXELS, MAX_SIDE_PIXELS))
        return ImageOps.exif_transpose(thumbnail).convert("RGBA")
