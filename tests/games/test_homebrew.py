import pytest

from gmdesk.games.cypher.catalogue import load_catalogue
from gmdesk.games.registry import (
    open_campaign,
)
from tests.driving import named

STUBBORN = """
[[descriptors]]
name = "Stubborn"
effects = [{ kind = "pool", of = ["might"], amount = 4 }, { kind = "bonus", amount = 2, when = ["intellect-defense"] }]
"""


@pytest.fixture
def homebrew(data_folder):
    (data_folder / "homebrew").mkdir(parents=True)
    return data_folder / "homebrew" / "mine.toml"


def test_an_entry_works_and_outlives_its_file(homebrew, campaign_file):
    homebrew.write_text(STUBBORN)
    path = campaign_file("cypher", "pc Ann type=warrior descriptor=stubborn", "foe Ox level=4")
    homebrew.unlink()
    with open_campaign(path) as desk:
        desk.run("defend Ann Ox pool=intellect dice=10")
        assert (named(desk.table, "Ann").max_might, desk.table.last_roll.success) == (16, True)


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('[[foci]]\nname = "Odd"\neffects = [{ kind = "luck" }]', "“luck” is no kind of effect"),
        ('[[foci]]\nname = "Odd"\ngrants = ["Flight"]', "there is no ability Flight"),
        ('[[abilities]]\nname = "Odd"\ncost = 2', "needs a `pool`"),
        ('[[abilities]]\nname = "Odd"\ncots = 2', "cots"),
        ('[[types]]\nname = "Odd"\nmight = 1', "speed"),
    ],
)
def test_a_broken_entry_is_named_and_the_rest_loads(homebrew, broken, cause):
    homebrew.write_text(f"{broken}\n{STUBBORN}")
    catalogue, (problem,) = load_catalogue()
    assert "mine.toml, “Odd”" in problem and cause in problem
    assert catalogue.descriptors[-1].name == "Stubborn"


def test_a_broken_file_does_not_stop_the_others(homebrew):
    homebrew.write_text(STUBBORN, "utf-8-sig")
    homebrew.with_name("bad.toml").write_text("[[foci]\n")
    catalogue, (problem,) = load_catalogue()
    assert "bad.toml" in problem and "line 1" in problem
    assert catalogue.descriptors[-1].name == "Stubborn"


def test_letter_case_and_quoted_numbers_do_not_matter(homebrew):
    homebrew.write_text('[[Abilities]]\nName = "Glare"\ncost = "2"\npool = "Intellect"')
    catalogue, problems = load_catalogue()
    assert (catalogue.abilities[-1].price, problems) == ("2 Intellect", ())


def test_a_capitalised_question_still_meets_its_answer(homebrew):
    asks = 'asks = [{ key = "Foe", label = "Hated" }]\neffects = [{ kind = "bonus", amount = 1, when = ["$Foe"] }]'
    homebrew.write_text(f'[[descriptors]]\nname = "Vengeful"\n{asks}')
    catalogue, problems = load_catalogue()
    assert (catalogue.descriptors[-1].effects[0].when, problems) == (("$foe",), ())
