"""Free rolls, the forecast, and printing."""

import os
import random
import statistics
import subprocess
import sys
import time
import timeit
from pathlib import Path

from msgspec.structs import replace

from gmdesk.games.registry import (
    create_campaign,
    open_campaign,
    plugin_of,
)
from rules.campaign.imported_records import Import
from rules.core.table import Character
from rules.dice import notation, rolling
from rules.dice.faces import ProgramDice
from tests.benchmarks.fixtures import application, cached_modules

CLOSE_FIGHTS = {"cypher": "foe Giant level=6 count=2", "d4": "foe Wyrm hp=24"}
PLAIN_OGRE = ("remove Ogre", "foe Ogre level=4 health=20 armor=1")
"""The sample's own has attacks that the forecast of the first release ignores, so the fights would not be alike."""
OTHER_CHECKOUT = "GMDESK_BASELINE"
"""The environment variable that names a checkout to compare the forecast's rate with."""
RATE_FIGHTS = 3000
PANEL_FIGHTS = {
    "even": ("cypher", [CLOSE_FIGHTS["cypher"]], 1),
    "costly": ("d4", [CLOSE_FIGHTS["d4"]], 1),
    "lopsided": ("cypher", [], 0.33),
}
"""Each with the foes added to the sample's, and the target in seconds."""


def rate(run):
    return 20_000 / min(timeit.repeat(run, number=20_000, repeat=5))


def free_rolls(folder):
    import d20

    for text in ("1d20+5", "4d6kh3"):
        ours = rate(lambda text=text: rolling.roll(notation.parse(text), ProgramDice(random.random)))
        theirs = rate(lambda text=text: d20.roll(text).total)
        yield (
            f"Free rolls a second, `{text}`",
            f"{ours:,.0f}",
            f"{theirs:,.0f} (`d20`)",
            "at least as many",
            ours >= theirs,
        )


def sample(folder, name, game, *lines):
    create_campaign(path := folder / f"{name} {game}.gmdesk", game, sample=True)
    campaign = open_campaign(path)
    for line in lines:
        campaign.run(line)
    return campaign


def fights_a_second(checkout, path, game):
    """Of the whole command `gmdesk forecast` in that checkout, from the start of its process."""
    environment = cached_modules(path.parent) | {"PYTHONPATH": str(checkout)}

    def gmdesk(*arguments):
        subprocess.check_output([sys.executable, "-m", "gmdesk", *arguments], cwd=checkout, env=environment)

    gmdesk("new", path, "--game", game, "--sample")
    gmdesk("do", path, *(PLAIN_OGRE if game == "cypher" else ()), CLOSE_FIGHTS[game])
    # Enough to compile the workers' modules too.
    gmdesk("forecast", path, "--fights", "400")
    return RATE_FIGHTS / timeit.timeit(lambda: gmdesk("forecast", path, "--fights", str(RATE_FIGHTS)), number=1)


def forecast(folder):
    yield from forecast_rate(folder)
    yield from forecast_in_panel(folder)


def forecast_rate(folder):
    checkouts = [Path(__file__).parents[2]]
    if other := os.environ.get(OTHER_CHECKOUT):
        checkouts.append(Path(other).resolve())
    for game in CLOSE_FIGHTS:
        runs = [
            [
                fights_a_second(one, folder / f"rate {game} {run} {place}.gmdesk", game)
                for place, one in enumerate(checkouts)
            ]
            for run in range(3)
        ]
        ours, *theirs = map(statistics.median, zip(*runs, strict=True))
        what = f"Forecast, fights a second ({game})"
        if theirs:
            yield what, f"{ours:,.0f} ({ours / theirs[0]:.2f} ×)", f"{theirs[0]:,.0f}", "3 ×", ours >= 3 * theirs[0]
        else:
            yield what, f"{ours:,.0f}", f"set {OTHER_CHECKOUT}", "500 a second", ours >= 500


def forecast_in_panel(folder):
    """In the real panel, so with its thread and its polling."""
    from PySide6.QtCore import QEventLoop, QTimer

    from gmdesk.panels.desk import Desk
    from gmdesk.panels.forecast import ForecastView

    def until(view, reached):
        loop, timer = QEventLoop(), QTimer(interval=10)

        timer.timeout.connect(lambda: reached(view) and loop.quit())
        timer.start()
        loop.exec()
        timer.stop()

    application()
    for kind, (game, foes, target) in PANEL_FIGHTS.items():
        with sample(folder, kind, game, *foes) as campaign:
            view, runs = ForecastView(Desk(campaign)), []
            for _ in range(5):
                started = time.perf_counter()
                view.show()
                until(view, lambda view: view.result)
                first = time.perf_counter() - started
                until(view, lambda view: view.stop.isHidden() or view.stop.text() != "Stop")
                runs.append((first, time.perf_counter() - started))
                view.hide()
        first, precise = map(statistics.median, zip(*runs, strict=True))
        result = view.result
        what = f"Forecast panel, {kind} ({game}; wins {result.win.value:.0%} in {result.rounds.value:.0f} rounds)"
        yield f"{what}: first figures", f"{first:.2f} s", "", "0.5 s", first <= 0.5
        yield f"{what}: ±2 points", f"{precise:.2f} s ({result.fights:,} fights)", "", f"{target} s", precise <= target


def printing(folder):
    from gmdesk.printing import documents, output

    application()
    for game in CLOSE_FIGHTS:
        with sample(folder, "print", game) as campaign:

            def eight(campaign=campaign):
                party = campaign.table.every(Character) * 2
                output.pdf([documents.summary(campaign, plugin_of(campaign.game).paper(), one) for one in party], "a4")

            first = timeit.timeit(eight, number=1)
        yield f"Eight summaries to a PDF, the first time ({game})", f"{first:.2f} s", "", "1 s", first < 1


def bestiary(folder):
    from gmdesk.games.library import Library
    from gmdesk.pages.library.shelves import Shelves
    from gmdesk.panels.desk import Desk

    app = application()
    with sample(folder, "bestiary", "cypher") as campaign:
        stock = campaign.game.stock()
        many = (replace(stock[n % len(stock)], name=f"Beast {n}", text="a long story " * 150) for n in range(5000))
        campaign.do(Import(foes=tuple(many)))
        view = Shelves(Desk(campaign), Library(campaign, plugin_of(campaign.game)))
        view.turn_to("foes")
        view.show()

        def keystroke(text):
            view.search.setText(text)
            app.processEvents()

        typed = "beast 42 story x"
        slowest = max(timeit.timeit(lambda n=n: keystroke(typed[:n]), number=1) for n in range(1, len(typed) + 1))
        view.hide()
    yield "Slowest keystroke in a search of 5,000 entries", f"{slowest * 1000:.0f} ms", "", "100 ms", slowest < 0.1
