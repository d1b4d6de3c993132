"""A game's file: reading it, beginning a campaign with it, and changing to it."""

from pathlib import Path

from gmdesk.bundled import resource
from gmdesk.importing.decoding import decoded
from gmdesk.model.campaign import Campaign, create
from rules.core.action import Action
from rules.own import changing, reading
from rules.own.game import OwnGame
from rules.own.records import definition_of
from rules.refusal import Refusal

STARTERS = {"Two dice, three results": "two-dice", "A d20 against a number": "d20", "A pool of dice": "pool"}


def starter(title: str) -> str:
    return resource("own", f"{STARTERS[title]}.toml").read_text(encoding="utf-8")


def text_of(path: Path) -> str:
    """Whatever mistakes it has."""
    try:
        if path.exists() and not path.is_file():
            raise Refusal("it is not a file")
        # In UTF-16, the longest text takes twice the bytes.
        if path.stat().st_size > 2 * reading.MAX_BYTES + 2:
            raise Refusal(f"a game's file can have at most {reading.MAX_BYTES // 1000} kB")
        return "\n".join(decoded(path.read_bytes())[0].replace("\r\n", "\n").split("\r"))
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {(error.strerror or str(error)).lower()}.") from error
    except Refusal as refusal:
        raise Refusal(f"Cannot read {path.name}: {refusal}.") from refusal


def checked_text_of(path: Path) -> str:
    text = text_of(path)
    try:
        reading.read(text)
    except reading.Mistakes as mistakes:
        raise Refusal(f"{path.name} cannot be played. {mistakes}") from mistakes
    return text


def create_campaign(path: Path, text: str) -> None:
    create(path, OwnGame(reading.read(text)), game_file=text)


def losses(campaign: Campaign, text: str) -> list[str]:
    return changing.losses(campaign.table, definition_of(campaign.game), reading.read(text))


def change_to(text: str) -> Action:
    return changing.ChangeRules(text=text)
