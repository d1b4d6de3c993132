"""Map files for tests."""

import base64
import json
import random
from pathlib import Path

from PIL import Image

from gmdesk.importing import maps
from tests import images

KEEP = Path(__file__).parent.parent / "inputs" / "maps" / "keep.dd2vtt"
"""30 by 10 squares. A hall lies from 1,1 to 20,9 and a vault from 20,1 to 29,9, with a door from 20,4 to 20,6."""


def noise(width, height, seed=1):
    """No pixel of it is black."""
    levels = random.Random(seed).randbytes(width * height * 3)
    return Image.frombytes("RGB", (width, height), levels).point(lambda level: max(level, 16))


def saved(image, kind="PNG", **options):
    return images.saved(image, kind, **options)


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def vtt(path, image=None, size=(30, 10), walls=(), doors=(), origin=(0, 0), **more):
    def line(points):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in points]

    image = image or noise(size[0] * 4, size[1] * 4)
    document = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": origin[0], "y": origin[1]}, "map_size": {"x": size[0], "y": size[1]}},
        "line_of_sight": [line(wall) for wall in walls],
        "portals": [{"bounds": line(door)} for door in doors],
        "image": base64.b64encode(image if isinstance(image, bytes) else saved(image)).decode(),
    }
    path.write_text(json.dumps(document | more))
    return path


def with_map(campaign, *lines, path=KEEP):
    maps.put_in_play(campaign, path)
    for line in lines:
        campaign.run(line)
    return campaign


def twins(folder):
    """Two maps with one hall, 1,1 to 12,9. They differ beyond it, and in a pit from 7.05,6.05 to 8.95,7.95."""
    first, second = noise(1920, 640, 1), noise(2560, 768, 2)
    hall = (51, 51, 781, 589)
    second.paste(first.crop(hall), hall[:2])
    second.paste("white", (451, 387, 573, 509))
    return (
        vtt(folder / "Crypt.dd2vtt", first, (30, 10), [box(1, 1, 12, 9), box(12, 2, 20, 8)]),
        vtt(folder / "Treasury.dd2vtt", second, (40, 12), [box(1, 1, 12, 9), box(14, 1, 38, 11), box(16, 3, 18, 5)]),
    )
