"""Lines about loot and taking back tell the players nothing of what is secret (T16)."""

from gmdesk.model.player_gateway import PlayerGateway


def public_log(played):
    return [(entry.line.public, entry.line.public_detail) for entry in played.log(99, public=True)]


def test_taking_back_a_secret_line_is_secret_too(campaign):
    played = campaign("d4", "pc Ann")
    before = PlayerGateway(played).view()
    for line in ("condition Ann cursed hidden=yes", "takeback cursed"):
        played.run(line)
    assert played.log(1)[0].line.text.startswith("Taken back") and PlayerGateway(played).view() == before


def test_two_foes_potions_add_up_in_the_loot(campaign):
    lines = ("foe Rat hp=1", "foe Bat hp=1", "loot Rat item=potion", "loot Bat item=potion", "loot Bat item=potion")
    played = campaign("d4", "pc Ann", *lines, "start", "damage Rat 9", "damage Bat 9", "end")
    assert played.table.loot.supplies == {"potion": 3}


def test_sharing_the_loot_does_not_tell_what_remains_of_it(campaign):
    played = campaign("d4", "pc Ann", "pc Bo", "earn loot 11", "answer share")
    (sharing,) = (line for line in public_log(played) if "shares out" in line[0])
    assert "5 coins each" in sharing[0] and sharing[1] == ""
