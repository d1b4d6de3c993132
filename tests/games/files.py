"""The games from files that the tests play."""

from pathlib import Path

from gmdesk.bundled import resource

HERE = Path(__file__).parent
LANTERN_ROAD, UNDER_KEEP, MOTH_KNIGHTS = (
    str(HERE / f"{name}.toml") for name in ("lantern-road", "under-keep", "moth-knights")
)
TWO_DICE, D20, POOL = (str(resource("own", f"{name}.toml")) for name in ("two-dice", "d20", "pool"))
EVERY_GAME = {Path(path).stem: path for path in (LANTERN_ROAD, UNDER_KEEP, MOTH_KNIGHTS, TWO_DICE, D20, POOL)}


def text(path):
    return Path(path).read_text(encoding="utf-8")
