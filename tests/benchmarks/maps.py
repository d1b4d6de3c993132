"""A 6,144 × 3,456 map with 50 tokens and 200 uncovered shapes, beside a bare view and the same campaign with no map."""

import gc
import math
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

from PIL import Image

from gmdesk.games.registry import open_campaign
from gmdesk.importing import maps
from rules.campaign.maps import points, tokens
from rules.core.maps import Point
from tests.benchmarks import launch
from tests.benchmarks.fixtures import fight
from tests.benchmarks.rolling import click_roll, settle, table_window
from tests.maps.drawing import box, noise, saved, vtt

PIXELS, SQUARES, TOKENS, SHAPES = (6144, 3456), (48, 27), 50, 200
FRAMES, ROLLS = 300, 100


@cache
def picture():
    return saved(noise(768, 432).resize(PIXELS, Image.Resampling.BICUBIC), "JPEG", quality=85)


@cache
def campaigns(folder):
    """With no map, and with it shown. The shapes lie in its left two thirds, and ten rooms of 6 by 5 in the rest."""
    plain, mapped, dice = fight(folder, combatants=TOKENS), folder / "mapped.gmdesk", random.Random(1)
    shutil.copy(plain, mapped)
    rooms = [box(x, y, x + 6, y + 5) for x in (35, 41) for y in range(1, 26, 5)]
    with open_campaign(mapped) as campaign:
        maps.put_in_play(campaign, vtt(folder / "large.dd2vtt", picture(), SQUARES, rooms))
        for number in range(SHAPES):
            x, y = dice.uniform(2, 31), dice.uniform(2, 25)
            outline = [Point(x - 1, y - 0.7), Point(x + 1, y + 0.7)]
            if number % 2:
                radii = [(dice.uniform(0.8, 1.1), math.tau * step / 24) for step in range(24)]
                outline = [Point(x + radius * math.cos(turn), y + radius * math.sin(turn)) for radius, turn in radii]
            campaign.run(f"uncover {points.written(*outline)}")
        spots = [Point(8 + 2 * (place % 10), 8 + 2 * (place // 10)) for place in range(TOKENS)]
        campaign.do(tokens.PlaceTokens(who=campaign.table.roster, at=points.written(*spots)))
        for line in ("uncover 7,7 27,17", "uncover 46,0 48,27", "map large shown=yes"):
            campaign.run(line)
    return plain, mapped


def map_view(window):
    from PySide6.QtTest import QTest

    view = window.stage.view("map").view
    while view.trouble:
        QTest.qWait(20)
    settle()
    return view


def bare_view(like):
    """Of the same size and zoom, with the picture and one item that Qt itself moves. It too scales smoothly."""
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QPixmap
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView

    view, pixmap = QGraphicsView(), QPixmap()
    pixmap.loadFromData(picture())
    view.setScene(QGraphicsScene(view))
    view.scene().addPixmap(pixmap).setTransformationMode(Qt.TransformationMode.SmoothTransformation)
    a_square = PIXELS[0] / SQUARES[0]
    token = view.scene().addEllipse(-a_square / 2, -a_square / 2, a_square, a_square, brush=Qt.GlobalColor.red)
    token.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsMovable)
    token.setPos(16 * a_square, 12 * a_square)
    view.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.resize(like.size())
    view.scale(like.pixels_a_square / a_square, like.pixels_a_square / a_square)
    view.show()
    view.centerOn(token)
    QTest.qWait(300)
    return view


def frame(view, start):
    """The median milliseconds from a move of the held mouse until it is painted. It goes round, back to its start."""
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest

    times = []
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    for step in range(1, FRAMES + 1):
        turn = math.tau * step / 60
        started = time.perf_counter()
        QTest.mouseMove(view.viewport(), start + QPoint(round(120 * math.sin(turn)), round(60 * math.cos(turn) - 60)))
        settle()
        times.append(time.perf_counter() - started)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    settle()
    return statistics.median(times) * 1000


def row(what, ours, baseline, most):
    return what, f"{ours:.2f} ms ({ours / baseline:.2f} ×)", f"{baseline:.2f} ms", f"{most} ×", ours <= most * baseline


def frames(window):
    from PySide6.QtCore import QPoint

    view = map_view(window)
    view.look_at(Point(16, 12), 40)
    window.raise_()
    settle()
    token, ground = view.position_of(Point(16, 12)), view.position_of(Point(17, 13))
    ours = frame(view, token), frame(view, ground)
    bare = bare_view(view)
    middle = bare.viewport().rect().center()
    yield row("Map: a frame while dragging a token", ours[0], frame(bare, middle), 1.5)
    yield row("Map: a frame while panning", ours[1], frame(bare, middle + QPoint(40, 40)), 1.5)
    bare.close()


def rolls(window):
    return statistics.median(click_roll(window) for _ in range(ROLLS))


def uncovering(window):
    """The median milliseconds of a click on a room, until it is saved and both windows are repainted."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    view, campaign, times = map_view(window), window.desk.campaign, []
    window.commands["uncover"].trigger()
    for number in range(30):
        before, room = campaign.table, view.position_of(Point(38 + 6 * (number % 2), 3 + 5 * (number % 5)))
        started = time.perf_counter()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=room)
        settle()
        times.append(time.perf_counter() - started)
        assert campaign.table.uncovered != before.uncovered
        campaign.undo()
        settle()
    window.commands["uncover"].trigger()
    return statistics.median(times) * 1000


def fetched_again(window):
    gateway = window.player_gateway
    before = {piece.key for piece in gateway.map_ground().pieces()}
    window.desk.campaign.run("uncover 38,3")
    pieces = gateway.map_ground().pieces()
    window.desk.campaign.undo()
    new = [piece for piece in pieces if piece.key not in before]
    sizes = [f"{len(them)} tiles, {sum(len(one.jpeg) for one in them) / 1000:,.0f} kB" for them in (new, pieces)]
    return "Map: what a phone fetches when a room is uncovered", *sizes, "only what changed", len(new) <= 9


def print_memory(path):
    """In a process of its own: with both windows open, a phone's tiles made, and the GM's view at each zoom."""
    with table_window(Path(path)) as (window, _):
        if window.desk.table.in_play:
            view = map_view(window)
            window.player_gateway.map_ground().pieces()
            for _ in range(12):
                view.zoom(1.25)
                settle()
        click_roll(window)
        gc.collect()
        print(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def memory(path):
    script = "import sys; from tests.benchmarks import maps; maps.print_memory(sys.argv[1])"
    return int(subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=True).stdout) / 1024


def measure(folder):
    plain, mapped = campaigns(folder)
    with table_window(plain) as (window, _):
        without = rolls(window)
    with table_window(mapped) as (window, _):
        map_view(window)
        roll = rolls(window)
        yield row("Map: a roll, median", roll, without, 1.2)
        yield row("Map: uncovering a room, beside a roll, median", uncovering(window), roll, 3)
        yield fetched_again(window)
        yield from frames(window)
    runs = [[launch.once(folder, launch.OURS, path)[:2] for path in (mapped, plain)] for _ in range(launch.RUNS)]
    for place, what in enumerate(("the table is painted", "menus and keys are ready")):
        ours, baseline = (statistics.median(run[which][place] for run in runs) for which in (0, 1))
        yield row(f"Map: launch until {what}", ours, baseline, 1.2)
    if sys.platform == "linux":
        ours, baseline = memory(mapped), memory(plain)
        more = ours - baseline
        yield "Map: memory", f"{ours:.0f} MB ({more:.0f} more)", f"{baseline:.0f} MB", "200 MB more", more <= 200
