"""Each sample is an adventure of three scenes, whose links all lead somewhere and whose buttons all work."""

import pytest

from gmdesk.commands import lines, written
from gmdesk.games.registry import new_sample, open_campaign
from rules.shared import links
from rules.text import tree
from rules.text.reading import read


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_every_link_and_button_of_a_sample_works(game):
    with open_campaign(new_sample(game)) as played:
        scenes = [page for page in played.table.pages.values() if page.folder == "Scenes"]
        assert len(scenes) == 3 and played.table.pinned == scenes[0].id and not played.table.fight
        known = links.targets(played.game, played.table)
        for scene in scenes:
            assert all(known.first(target) for target in links.targets_in(scene.text)), scene.name
            for button in (node for node in tree.walk(read(scene.text)) if isinstance(node, tree.TypedLine)):
                assert played.run(button.line).lines, button.line
                played.undo()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("call speed 9 who=Tor skill=climbing", "Call for Speed 9 (who Tor, skill climbing)"),
        ('progress "The tide" by=2', "Fill The tide by 2"),
        ("page Letter to=Tor,Ila", "Send Letter to the phone of Tor, Ila"),
        ("damage Tor,Ila 2 pierce=yes", "Deal 2 damage to Tor, Ila (pierce)"),
        ("reveal Ogre", "Reveal Ogre"),
    ],
)
def test_a_button_says_what_its_line_will_do(campaign, line, words):
    assert written.button_text(line) == words
    played = campaign("cypher", sample=True)
    action = lines.parse(played.game, played.table, line).action
    assert lines.parse(played.game, played.table, written.as_line(action, played.table)).action == action


@pytest.mark.parametrize("line", ["damage", 'xp "', "{0}"])
def test_a_line_that_cannot_be_read_is_shown_as_it_is(line):
    assert written.button_text(line).casefold() == line
