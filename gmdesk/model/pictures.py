"""Taking in a picture, whatever it is for, and making the copy that players get."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

from rules.campaign.notebook.gallery import MAX_BYTES, MAX_PIXELS
from rules.refusal import Refusal

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_LOSSLESS_PIXELS = 1_000_000
_TOO_LARGE = f"is over the limit of {MAX_BYTES // 10**6} MB for a picture"

# MAX_PIXELS takes the place of Pillow's own limit. A photograph that lacks its last bytes is shown, as Qt shows it.
Image.MAX_IMAGE_PIXELS = None
ImageFile.LOAD_TRUNCATED_IMAGES = True


def read(path: Path) -> bytes:
    """The file's own bytes, once they are known to be a picture within the limits."""
    try:
        if not path.is_file():
            raise Refusal(f"{path.name} is not a file.")
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"{path.name} {_TOO_LARGE}.")
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {str(error.strerror).lower()}.") from error
    check(content, path.name)
    return content


def check(content: bytes, name: str = "It") -> tuple[int, int]:
    """Returns its width and height, as it is stored."""
    if len(content) > MAX_BYTES:
        raise Refusal(f"{name} {_TOO_LARGE}.")
    with opened(content, name) as image:
        image.verify()
        return image.size


def fitted(content: bytes, most: int) -> bytes:
    """Its pixels alone, upright and at most so many along a side: no EXIF, comment, thumbnail or later frame (T27)."""
    with opened(content, "It") as source:
        is_photograph = source.format in ("JPEG", "MPO")
        # A JPEG is then decoded small.
        source.draft(None, (most, most))
        image = in_color(ImageOps.exif_transpose(source))
    image.thumbnail((most, most))
    image.info.clear()
    copy = BytesIO()
    if image.mode == "RGB" and (is_photograph or image.width * image.height > _LOSSLESS_PIXELS):
        image.save(copy, "JPEG", quality=90, subsampling=0)
    else:
        image.save(copy, "PNG")
    return copy.getvalue()


def in_color(image: Image.Image) -> Image.Image:
    """As RGB, or as RGBA if any of it may be transparent."""
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


@contextmanager
def opened(content: bytes, name: str, most_pixels: int = MAX_PIXELS) -> Iterator[Image.Image]:
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > most_pixels:
                size = f"{image.width:,} × {image.height:,} pixels"
                raise Refusal(f"{name} has {size}, and can have at most {most_pixels // 10**6} million.")
            yield image
    except UnidentifiedImageError as error:
        if content[4:8] == b"ftyp":
            raise Refusal(
                f"{name} is a HEIC or AVIF photograph, which gmdesk cannot read. "
                "Export it as a JPEG from your photo program, or take a screenshot of it."
            ) from error
        raise Refusal(f"{name} is not a PNG, JPEG, GIF, WebP or BMP picture. Save it as a JPEG or PNG.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(f"{name} is a damaged picture. Save it again from the program that made it.") from error
