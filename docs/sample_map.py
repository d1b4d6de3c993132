"""Draws the Cypher sample's map, the salt house on the pans, as a Universal VTT file."""

import base64
import io
import json
import math
import random
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw, ImageFilter

WIDTH, HEIGHT = 20, 12
SQUARE = 144
"""Pixels. It is drawn at twice its size and halved, which smooths its edges."""
STORE, OFFICE = (8, 2, 15, 10), (15, 4, 19, 10)
WALLS = [
    [(8, 5), (8, 2), (15, 2), (15, 6)],
    [(8, 7), (8, 10), (19, 10), (19, 4), (15, 4)],
    [(15, 7), (15, 10)],
]
DOORS = [[(8, 5), (8, 7)], [(15, 6), (15, 7)]]
INK, WOOD, SALT = "#2f2a26", "#8a6238", "#f7f5ef"


class Sheet:
    """All lengths are in squares."""

    def __init__(self):
        self.image = Image.new("RGB", (WIDTH * SQUARE, HEIGHT * SQUARE), "#ddd6c6")
        self.pen, self.dice = ImageDraw.Draw(self.image, "RGBA"), random.Random(7)

    def box(self, corners, fill, outline=None, radius=0.0):
        self.pen.rounded_rectangle([edge * SQUARE for edge in corners], radius * SQUARE, fill, outline, 5)

    def disc(self, x, y, radius, fill, outline=None):
        self.pen.ellipse([edge * SQUARE for edge in (x - radius, y - radius, x + radius, y + radius)], fill, outline, 5)

    def line(self, points, fill, width):
        self.pen.line([(x * SQUARE, y * SQUARE) for x, y in points], fill, round(width * SQUARE), "curve")

    def shade(self, color, by):
        change = self.dice.randint(-by, by)
        return tuple(level + change for level in color)

    def heap(self, x, y, radius):
        """A cone of salt, lit from the top left."""
        turns = [math.tau * step / 17 for step in range(17)]
        reaches = [radius * self.dice.uniform(0.86, 1.06) for _ in turns]
        foot = [
            (x + reach * math.cos(turn), y + reach * math.sin(turn)) for reach, turn in zip(reaches, turns, strict=True)
        ]
        for turn, ends in zip(turns, pairwise([*foot, foot[0]]), strict=True):
            light = round(222 - 26 * math.cos(turn - 0.6))
            self.pen.polygon(
                [(px * SQUARE, py * SQUARE) for px, py in ((x, y), *ends)], self.shade((light, light, light - 4), 5)
            )
        self.line([*foot, foot[0]], "#8f897c", 0.03)

    def thing(self, corners, fill, radius=0.05):
        self.box([edge + 0.07 for edge in corners], (0, 0, 0, 60), radius=radius)
        self.box(corners, fill, INK, radius)


def draw_the_pans(sheet):
    for _ in range(160):
        x, y = sheet.dice.uniform(0, WIDTH), sheet.dice.uniform(0, HEIGHT)
        sheet.disc(x, y, sheet.dice.uniform(0.3, 1.1), (255, 255, 250, 26))
        crack = [(x + step * 0.22, y + sheet.dice.uniform(-0.18, 0.18)) for step in range(4)]
        sheet.line(crack, (120, 108, 88, 70), 0.02)
    sheet.line([(-1, 6.4), (3, 6.3), (8, 6)], (150, 128, 92, 80), 1.5)
    for left, top in ((0.6, 0.7), (4, 0.7), (0.6, 8.2), (4, 8.2)):
        sheet.box((left, top, left + 3, top + 3.1), "#a89676", INK, 0.2)
        sheet.box((left + 0.16, top + 0.16, left + 2.84, top + 2.94), SALT, radius=0.2)
        sheet.box((left + 0.35, top + 0.35, left + 2.65, top + 2.75), sheet.shade((150, 194, 196), 12), radius=0.5)
    for heap in ((16.6, 1.7, 0.95), (18.3, 2.5, 0.6), (6.9, 4.4, 0.42), (11.5, 11.1, 0.5)):
        sheet.heap(*heap)


def draw_the_house(sheet):
    for left, top, right, bottom in (STORE, OFFICE):
        sheet.box((left + 0.1, top + 0.1, right + 0.4, bottom + 0.4), (40, 30, 20, 60))
    for x in range(STORE[0], STORE[2]):
        for y in range(STORE[1], STORE[3]):
            sheet.box((x, y, x + 1, y + 1), sheet.shade((150, 144, 134), 7), "#77716a")
    for board in range(OFFICE[1] * 3, OFFICE[3] * 3):
        sheet.box((OFFICE[0], board / 3, OFFICE[2], (board + 1) / 3), sheet.shade((164, 124, 80), 8), "#7a5a38")
    for heap in ((13.3, 3.7, 1.25), (11.3, 3.1, 0.7)):
        sheet.heap(*heap)
    for place in range(9):
        x, y = 8.4 + place % 5 * 0.85 + place // 5 * 0.4, 9 - place // 5 * 0.62
        sheet.thing((x, y, x + 0.8, y + 0.62), sheet.shade((198, 172, 120), 10), 0.24)
    for x, y in ((14.2, 9.2), (13.4, 9.3), (8.8, 2.8)):
        sheet.disc(x, y, 0.38, WOOD, INK)
        sheet.disc(x, y, 0.26, "#a37a4a", "#5b4126")
    sheet.box((15.9, 6, 18.2, 8.4), "#7d3b34", "#d1a75b")
    sheet.thing((16.2, 4.4, 18.2, 5.3), "#6b4a2b")
    sheet.box((16.8, 4.6, 17.5, 5.1), "#efe6cf", INK)
    sheet.thing((17.6, 8.9, 18.7, 9.65), "#54402c")
    sheet.box((18.05, 8.9, 18.25, 9.65), "#d1a75b", INK)
    for door in DOORS:
        sheet.line(door, INK, 0.2)
        sheet.line(door, WOOD, 0.13)
    for width, color in ((0.18, INK), (0.13, "#6f6a63")):
        for (x, y), (far_x, far_y) in (ends for wall in WALLS for ends in pairwise(wall)):
            corners = min(x, far_x) - width, min(y, far_y) - width, max(x, far_x) + width, max(y, far_y) + width
            sheet.box(corners, color)


def vtt():
    sheet = Sheet()
    draw_the_pans(sheet)
    for x in range(WIDTH):
        sheet.line([(x, 0), (x, HEIGHT)], (60, 50, 40, 30), 0.02)
    for y in range(HEIGHT):
        sheet.line([(0, y), (WIDTH, y)], (60, 50, 40, 30), 0.02)
    draw_the_house(sheet)
    image, picture = sheet.image.reduce(2), io.BytesIO()
    grain = Image.frombytes("L", image.size, sheet.dice.randbytes(image.width * image.height))
    grain = grain.filter(ImageFilter.GaussianBlur(1.5)).convert("RGB")
    ImageChops.soft_light(image, grain).save(picture, "JPEG", quality=75)

    def lines(points):
        return [{"x": x, "y": y} for x, y in points]

    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": WIDTH, "y": HEIGHT},
            "pixels_per_grid": SQUARE // 2,
        },
        "line_of_sight": [lines(wall) for wall in WALLS],
        "portals": [{"bounds": lines(door)} for door in DOORS],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(document) + "\n"
