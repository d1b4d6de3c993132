"""Every action that a typed line can name."""

from rules.campaign import bestiary, encounters, goals, placing_loot
from rules.campaign.maps import cover, pins, rooms, shelf, tokens
from rules.campaign.notebook import drawing, gallery, pages, progress, random_tables, recaps
from rules.core.action import Action
from rules.game import Game
from rules.shared import cards, clock, conditions, editing, fight, foes, roster
from rules.shared.belongings import items, money
from rules.shared.free_roll import FreeRoll
from rules.shared.house_rules import Rule
from rules.shared.take_back import TakeBack

SHARED: tuple[type[Action], ...] = (
    *(fight.Start, fight.Next, fight.Done, fight.End, fight.GiveTurn, fight.Move, fight.SetInitiative),
    *(cards.Answer, cards.RollAll, cards.Dismiss),
    *(roster.Remove, roster.Absent, roster.Present, roster.Seat, foes.Hide, foes.Reveal, foes.Flee),
    *(conditions.Mark, conditions.Clear, conditions.Disclose),
    *(editing.Set, editing.Note, editing.Jot, TakeBack),
    *(items.Equip, items.Give, items.Drop, items.Break, items.Repair),
    *(money.Earn, money.Pay, money.Share, placing_loot.PlaceLoot),
    *(goals.AddGoal, goals.Resolve, goals.Abandon),
    *(bestiary.Write, bestiary.Keep, encounters.Prepare, encounters.Load),
    *(pages.WritePage, gallery.ChangePicture, random_tables.WriteTable, drawing.Draw, progress.Progress),
    *(gallery.PortrayFromGallery, recaps.WriteRecap),
    *(shelf.ChangeMap, tokens.PlaceTokens, cover.Uncover, cover.Cover, rooms.ChangeRoom, pins.ChangePin),
    *(FreeRoll, clock.Wait, clock.SetClock, Rule),
)


def verbs(game: Game) -> dict[str, type[Action]]:
    return {action.verb: action for action in (*game.verbs, *SHARED)}
