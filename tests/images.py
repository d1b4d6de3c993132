"""Small real pictures."""

from io import BytesIO

from PIL import Image

from gmdesk.storage.savefile import picture_key


def png(color="red", size=(4, 3)):
    return saved(Image.new("RGB", size, color), "PNG")


def saved(image, kind, **options):
    content = BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def opened(content):
    return Image.open(BytesIO(content))


def stored(campaign, image):
    """Puts any bytes among a campaign's pictures, with no undo step, and returns their key."""
    with campaign.file._writing(campaign.file._position) as database:
        database.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (picture_key(image), image))
    return picture_key(image)
