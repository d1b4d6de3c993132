"""Setting cards to cut out, three in a row."""

from gmdesk.printing import lines
from gmdesk.printing.blocks import Card, Cards
from gmdesk.printing.ink import FAINT, POINT, Slice, Text, fitted, ornament, stacked, stroke
from gmdesk.printing.look import Look
from gmdesk.printing.pictograms import pictogram
from rules.words import shortened

WIDTH, HEIGHT = 170 * POINT, 227 * POINT
"""60 by 80 mm, so that nine fit on A4 and on Letter."""
ACROSS = 3
ON_A_PAGE = 9
EDGE = 7 * POINT
"""Between the cut and the frame."""
PAD = 17 * POINT
INNER = WIDTH - 2 * PAD
FOOT = 12 * POINT
ROOM = HEIGHT - 2 * PAD - FOOT
SIZES = ((1, 46), (0.9, 34), (0.8, 22), (0.72, 0))
"""The text's scale and the picture's side, each tried in turn until everything fits."""


def rows(look: Look, block: Cards, width: float, size: float) -> list[Slice]:
    faces = [face for card in block.cards for face in _faces(look, card, size)]
    faces += _faces(look, Card(), size) * (-len(faces) % ON_A_PAGE)
    made = []
    for first in range(0, len(faces), ACROSS):
        made.append(Slice(HEIGHT))
        for place, face in enumerate(faces[first : first + ACROSS]):
            made[-1].put(face, (width - ACROSS * WIDTH) / 2 + place * WIDTH, 0)
    return made


def _content(look: Look, card: Card, size: float, side: float) -> list[Slice]:
    made = [lines.ruled(look, "", INNER, size)]
    if card.title:
        made = Text(look, [(card.title, "title")], size * 1.35, INNER, align=0.5).lines
    made.append(lines.divider(look, INNER))
    if card.pictogram and side:
        made.append(Slice(side + 3 * POINT, gap=3 * POINT))
        made[-1].put(ornament(pictogram, side, name=card.pictogram), (INNER - side) / 2, 0)
    if card.facts:
        # A line breaks between two facts, and never inside "1 in d20".
        facts = " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in card.facts.split(" · "))
        made += Text(look, [(facts, "bold")], size, INNER, align=0.5).lines
    if card.ticks:
        boxes, wide = lines.ticks(look, card.ticks, INNER, size * 0.9, size * POINT * 0.9, look.box)
        made += lines.indented(boxes, (INNER - wide) / 2)
    if card.text:
        made += [Slice(3 * POINT), *Text(look, [(card.text, "plain")], size, INNER).lines]
    return made


def _faces(look: Look, card: Card, size: float) -> list[Slice]:
    """What is too long for one card, even in small print, goes on to another."""
    for scale, side in SIZES:
        content = _content(look, card, size * scale, side * POINT)
        if stacked(content).height <= ROOM:
            break
    parts: list[list[Slice]] = [[]]
    for one in content:
        if stacked([*parts[-1], one]).height > ROOM:
            parts.append([fitted(look, (f"{shortened(card.title, 24)}, continued", "bold"), size, INNER)])
        parts[-1].append(one)
    return [_framed(look, stacked(part), card.holder, size) for part in parts]


def _framed(look: Look, content: Slice, holder: str, size: float) -> Slice:
    corners = (0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)
    # Each edge runs the same way on every card, so that the dashes of two neighbours coincide.
    edges = (corners[0], corners[1]), (corners[1], corners[2]), (corners[3], corners[2]), (corners[0], corners[3])
    face = Slice(HEIGHT, [stroke(*edge, color=FAINT, weight=4, dashed=True) for edge in edges])
    face.put(ornament(look.panel, WIDTH - 2 * EDGE, HEIGHT - 2 * EDGE), EDGE, EDGE)
    y = face.put(content, PAD, PAD)
    while y + lines.RULING <= PAD + ROOM:
        y = face.put(lines.ruled(look, "", INNER, size), PAD, y)
    face.put(fitted(look, (holder, "italic"), size * 0.8, INNER), PAD, PAD + ROOM + 6 * POINT)
    return face
