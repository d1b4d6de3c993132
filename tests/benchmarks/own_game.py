"""A game from a file against the d4 game: a click on Roll, and a forecast's fights on one core."""

import random
import time
from itertools import product
from pathlib import Path

from gmdesk.games.registry import create_campaign, open_campaign
from rules.views.forecast import Forecaster
from tests.benchmarks import rolling

GAMES = Path(__file__).parents[1] / "games"
NAMES = ("Ann", "Bo", "Cy", "Di")
FIGHTS = {
    "d4": ("d4", "forceful=2", "hp=9"),
    "Lantern Road": (str(GAMES / "lantern-road.toml"), "grit=1", "health=21"),
    "Under Keep": (str(GAMES / "under-keep.toml"), "brawn=2", "health=25"),
}
"""Four characters against two foes, whose health makes the fights about equally long."""
RUNS, PLAYED = 12, 300


def made(path, game, *lines):
    create_campaign(path, game)
    with open_campaign(path) as campaign:
        campaign.random.seed(1)
        for line in lines:
            campaign.run(line)
    return path


def forecaster(folder, title):
    game, stats, health = FIGHTS[title]
    lines = (*(f"pc {one} {stats}" for one in NAMES), f"foe Ogre {health} count=2")
    with open_campaign(made(folder / f"rate {title}.gmdesk", game, *lines), write=False) as campaign:
        return Forecaster(campaign.game, campaign.game.tactics(), campaign.table, random.Random(1).random)


def fights_a_second(folder):
    """By title, the best rate and the fights' length. The games take turns, so that a busy machine slows all alike."""
    forecasters, found = {title: forecaster(folder, title) for title in FIGHTS}, {}
    for _, (title, one) in product(range(RUNS), forecasters.items()):
        chance, started = random.Random(1).random, time.process_time()
        outcomes = [one.play_one(chance, lambda: False) for _ in range(PLAYED)]
        run = PLAYED / (time.process_time() - started), one.summed([outcomes]).rounds.value
        found[title] = max(run, found.get(title, run))
    return found


def click(folder, title):
    """Four characters in round 1, against four foes that never fall."""
    game, stats, health = FIGHTS[title]
    lines = (*(f"pc {one} {stats}" for one in NAMES), f"foe Golem {health.partition('=')[0]}=900000 count=4", "start")
    path = made(folder / f"roll {title}.gmdesk", game, *lines)
    with open_campaign(path) as campaign:
        if campaign.table.cards:
            campaign.run("rollall")
        if campaign.table.active.name != "Ann":
            campaign.run("turn Ann")
    with rolling.table_window(path) as (window, _):
        return rolling.p95([rolling.click_roll(window) for _ in range(rolling.CLICKS)])


def measure(folder):
    rates, d4_click = fights_a_second(folder), click(folder, "d4")
    floor, rounds = rates["d4"]
    for title in list(FIGHTS)[1:]:
        taken = click(folder, title)
        what = f"Roll to saved and repainted, 95th percentile ({title})"
        yield (
            what,
            f"{taken:.1f} ms ({taken / d4_click:.2f} ×)",
            f"{d4_click:.1f} ms (d4)",
            "1.5 ×",
            taken <= 1.5 * d4_click,
        )
        rate, length = rates[title]
        what = f"Forecast, fights a second on one core ({title}, {length:.1f} rounds)"
        baseline = f"{floor:,.0f} (d4, {rounds:.1f} rounds)"
        yield what, f"{rate:,.0f} ({floor / rate:.2f} × the time)", baseline, "1.5 ×", floor <= 1.5 * rate
