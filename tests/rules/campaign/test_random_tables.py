"""Rows as people type and paste them, and drawing (T23)."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.notebook import random_tables, table_rows
from rules.campaign.notebook.drawing import Draw
from rules.campaign.notebook.pages import WritePage
from rules.campaign.notebook.table_reading import text as table_text
from rules.core.notebook import COMPLICATIONS, Row
from rules.dice.faces import ProgramDice
from rules.refusal import Refusal
from rules.shared import engine, links

WEATHER = ("1d6", (Row(1, 3, "Rain"), Row(4, 5, "Fog"), Row(6, 6, "Hail")))
PLAIN = ("1d3", (Row(1, 1, "Rain"), Row(2, 2, "Fog"), Row(3, 3, "Hail")))


def read(text, die=""):
    found = table_text.read(text, die)
    return found.die, found.rows


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rain|4-5 Fog|6 Hail",
        " 1 - 3  Rain | 4–5 Fog | 6 Hail |",
        "6 Hail\r\n\r\n1-3 Rain\r\n4-5 Fog\r\n",
        "1-3: Rain\n4 to 5) Fog\n6. Hail",
        "1–3 — Rain\n4–5 — Fog\n6 — Hail",
        "- 1-3 Rain\n- 4-5 Fog\n- 6 Hail",
        "01-03\tRain\n04-05\tFog\n06\tHail\n\t\n",
        "Weather in the marsh\nRoll\tResult\n1-3\tRain\n4-5\tFog\n6\tHail",
        "## Weather\n| Roll | Weather |\n|:--|--:|\n| 1-3 | Rain |\n| 4-5 | Fog |\n| 6 | Hail |",
        "1d6 | Weather\n--- | ---\n1-3 | Rain\n4-5 | Fog\n6+ | Hail",
        "Result\tRoll\nRain\t1-3\nFog\t4-5\nHail\t6",
        "```\n1-3 Rain\n4-5 Fog\n6 Hail\n```",
        "1-3,Rain\n4-5,Fog\n6,Hail",
        "1-3 | Rain\n4-5 | Fog\n6 | Hail",
        "**1–3** Rain\n**4-5:** Fog\n`6` Hail",
        "(1-3) Rain\n[4-5] Fog\n(6) Hail",
        "1,2,3 Rain|4, 5 Fog|6 Hail",
        "1, 2 or 3: Rain\n4 & 5: Fog\n6: Hail",
        "3 or less Rain\n4-5 Fog\n6 or more Hail",
        "Marsh weather\nRoll each dawn.\n1-3 Rain\n4-5 Fog\n6 Hail",
        "d6 Sky\n1-3 Rain\nd6 Sky\n4-5 Fog\n6 Hail",
        "1-3\nRain\n4-5\nFog\n6\nHail",
        "Sky\tWeight\nRain\t3\nFog\t2\nHail\t1",
        "Title\nWeight, Sky\n3, Rain\n2, Fog\n1, Hail",
        "Sky Weight\nRain 3\nFog 2\nHail 1",
        "#\tSky\tWeight\n1\tRain\t3\n2\tFog\t2\n3\tHail\t1",
        "From\tTo\tSky\n1\t3\tRain\n4\t5\tFog\n6\t\tHail",
        "| Sky | d6 |\n|-|-|\n| Rain | 1-3 |\n| Fog | 4-5 |\n| Hail | 6 |",
        "d6\tSky\td6\tSky\n1-3\tRain\t6\tHail\n4-5\tFog",
    ],
)
def test_ranges_read_alike_however_they_are_written(text):
    assert read(text) in (WEATHER, ("d6", WEATHER[1]))


@pytest.mark.parametrize(
    "text",
    [
        "Rain|Fog|Hail",
        "Rain\nFog\nHail\n",
        "* Rain\n* Fog\n* Hail",
        "1. Rain\n2. Fog\n3. Hail",
        "# Sky\nRain\nFog\nHail",
        "| Sky |\n|---|\n| Rain |\n| Fog |\n| Hail |",
        "1. Rain\n1. Fog\n1. Hail",
    ],
)
def test_a_list_has_one_number_a_row(text):
    assert read(text) == PLAIN


def test_a_heading_names_the_dice_and_further_columns_are_kept():
    die, rows = read('2D4\tWho\tWants\n2-5\tA monk\t"bread,\nand salt"\n6-8\tA dog\t')
    assert (die, [row.text for row in rows]) == ("2d4", ["Who: A monk · Wants: bread, and salt", "Who: A dog"])


def test_percentile_dice_and_d66():
    assert read("01-50 A|51-00 B")[1][-1] == Row(51, 100, "B")
    rows = "|".join(f"{ten}1-{ten}6 A" for ten in range(1, 7))
    assert len(read(rows, "d6*10+d6")[1]) == 6


def test_a_row_may_start_with_a_number_or_hold_a_bar_in_a_link():
    _, rows = read("3 crows|[[Mill|the mill]]|1.5 tons of salt|A {red} door")
    assert [row.text for row in rows] == ["3 crows", "[[Mill|the mill]]", "1.5 tons of salt", "A {red} door"]


@pytest.mark.parametrize(
    ("text", "die", "cause"),
    [
        ("1-2 A|4-6 B", "", "gap: none has 3 of 1d6"),
        ("1-3 A|3-6 B", "", "1-3 and 3-6 overlap at 3"),
        ("1-4 A", "d6", "gap: none has 5-6"),
        ("1-7 A|8-12 B", "2d6", "1-7 is beyond 2d6"),
        ("3-1 A|4 B", "", "backwards"),
        ("1-3 A|B", "", "“B” needs a range"),
        ("1-3\t\n4-6\t", "", "1-3 has a range and no words"),
        ("A|B", "d6", "6 totals, and the table has 2 rows"),
        ("1-6 A", "d6!", "Exploding"),
        ("{2d}|{2d6+}", "", "In row 2"),
        (" | ", "", "at least one row"),
        ("A\n" * 1001, "", "at most 1,000 rows"),
        ("A", "d1000*d1000", "too many ways"),
        ("1~3 A\n4~6 B", "", "“1~3 A” cannot be read: “1~3” is no range"),
        ("1/2 A\n3/4 B\n5/6 C", "", "“1/2” is no range"),
        ("1-3\tA\n4..\tB", "", "“4..” is no range"),
        ("03-Jan\tA\n06-Apr\tB", "", "“03-Jan” is a date"),
        ("-1\tA\n0\tB\n1\tC", "", "Name dice that go below 0"),
        ("-1 A\n0 B\n+1 C", "", "Name dice that go below 0"),
        ("1,2,3 A|5,6 B", "", "gap: none has 4"),
        ("1-3 A\n4-5 B\nC", "", "“C” needs a range"),
        ("1 A\nb\n2 C\nd\n4 E\nf", "", "gap: none has 3"),
        ("2-6 A|7-12 B", "", "If they are for 2d6"),
        ("Sky\tWeight\nRain\t3\nFog\toften", "", "“Fog” cannot be read: “often” is no number"),
        ("Rain\t1-3\twet\nFog\t4\tdim", "", "“1-3” looks like ranges"),
        ("50% A\n30% B", "", "add up to 80%"),
        ("|d2|A|\n|---|---|\n|1|a|\n|2|b|\n\n|d2|B|\n|---|---|\n|1|a|", "", "more than one table"),
        ("".join(f"{n}+ A\n" for n in range(1000, 1990)), "1000d100", "overlap"),
    ],
)
def test_what_is_wrong_is_named(text, die, cause):
    with pytest.raises(Refusal, match=cause):
        read(text, die)


@given(
    st.lists(st.tuples(st.integers(1, 5), st.text("ab 1|-.:#*", min_size=1).map(str.strip).filter(bool)), min_size=1)
)
def test_written_rows_read_back_the_same(widths):
    rows, low = [], 1
    for width, text in widths:
        rows.append(Row(low, low + width - 1, " ".join(text.split())))
        low += width
    assert read(table_rows.written(rows), f"d{low - 1}")[1] == tuple(rows)


def test_a_draw_goes_twenty_deep_and_no_further(campaign):
    chain = campaign("d4", "table T1 rows=end", *(f"table T{n} rows=[[T{n - 1}]]" for n in range(2, 22)))
    chain.run("draw T20")
    assert chain.table.drawn == "end"
    with pytest.raises(Refusal, match="at most 20 tables deep"):
        chain.run("draw T21")


def test_a_table_that_doubles_at_each_step_is_refused(campaign):
    lines = (f"table T{n} rows=[[T{n - 1}]][[T{n - 1}]]" for n in range(2, 20))
    with pytest.raises(Refusal, match="at most 1,000 dice"):
        campaign("d4", "table T1 rows=x", *lines).run("draw T19")


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_every_stock_table_draws_and_its_links_lead_to_tables(campaign, game):
    played = campaign(game)
    tables = random_tables.every(played.game, played.table)
    names = {one.name for one in tables}
    assert {"Names", "Weather", "What approaches the camp", "Loot", COMPLICATIONS} <= names
    for one in tables:
        assert {target for row in one.rows for target in links.targets_in(row.text)} <= names
        played.do(Draw(table=one.name))
        assert played.table.drawn and not set("{}[]") & set(played.table.drawn)


def test_a_line_that_is_being_typed_foretells_no_row(campaign):
    assert campaign("d4").foretell("draw weather") == "Draw from Weather"


@pytest.mark.parametrize(
    ("text", "die", "rows"),
    [
        ("1,000 coins|A sword", "", [(1, "1,000 coins"), (2, "A sword")]),
        ("1, 2 goblins|2, 3 orcs", "", [(1, "2 goblins"), (2, "3 orcs")]),
        ("1 Mud|2, 3, 4 Reeds", "", [(1, "Mud"), (4, "Reeds")]),
        ("1,5 kg|A dog", "", [(1, "1,5 kg"), (2, "A dog")]),
        ("Sky,Weight\nRain,2\nFog,1\nTotal,3", "", [(2, "Rain"), (3, "Fog")]),
        ("1, 5|2, 2,000 coins", "", [(1, "5"), (2, "2,000 coins")]),
        ("1 or 2 goblins|A dog", "", [(1, "1 or 2 goblins"), (2, "A dog")]),
        ("-1 to hit\n+1 to hit", "", [(1, "-1 to hit"), (2, "+1 to hit")]),
        ("10% off|20% off", "", [(1, "10% off"), (2, "20% off")]),
        ("1d6 geese\n2d4 rats", "", [(1, "1d6 geese"), (2, "2d4 rats")]),
        ("1 ring\nA dog\nA cat\n2 crows", "", [(1, "1 ring"), (2, "A dog"), (3, "A cat"), (4, "2 crows")]),
        ("1-33 A|34-66 B", "d66", [(33, "A"), (66, "B")]),
        ("1,3 A|2,4 B", "", [(1, "A"), (2, "B"), (3, "A"), (4, "B")]),
        ("Rain (75%)\nFog (25%)", "", [(75, "Rain"), (100, "Fog")]),
        ("1 Bread,\n3 days old\n2 A key with\na tag", "", [(1, "Bread, 3 days old"), (2, "A key with a tag")]),
        ("d2\tItem\tWeight\n1\tAxe\t4\n2\tCup\t1", "", [(1, "Axe · Weight 4"), (2, "Cup · Weight 1")]),
        ('1\t"Halt, he says\n2\tNothing', "", [(1, '"Halt, he says'), (2, "Nothing")]),
    ],
)
def test_numbers_are_ranges_only_where_they_are_meant_so(text, die, rows):
    assert [(row.high, row.text) for row in read(text, die)[1]] == rows


def test_rows_below_zero_read_back_as_they_are_written():
    die, rows = read("-4 to -2 Bog|-1–+1 Grass|+2-+4 Rock", "4df")
    assert (die, [(row.low, row.high) for row in rows]) == ("4dF", [(-4, -2), (-1, 1), (2, 4)])
    assert read(table_rows.written(rows), die) == (die, rows)


def test_chances_follow_the_dice():
    table = random_tables.made("Mood", "2-5 A|6-8 B|9-12 C", "2d6")
    assert [chance * 36 for chance in table_rows.chances(table)] == [10, 16, 10]


def test_each_roll_of_a_draw_is_told_by_itself(campaign):
    played = campaign("d4", 'table Rats die=d6 rows="1-6 {2d6} rats"')
    assert played.run("draw Rats dice=4,1,2").lines[0].detail == "typed d6 4; 2d6 1, 2"


def test_a_link_is_a_roll_only_if_it_is_dice_and_no_table_has_that_name(campaign):
    played = campaign("d4", "table 1d4 rows=Mine", 'table T rows="[[1d4]] [[2d6+1]] [[D20 Inn]] `dice: [[1d4]]`"')
    played.run("draw T dice=1,1,2,3,1")
    assert played.table.drawn == "Mine 6 D20 Inn Mine"


def test_several_results_with_real_dice(campaign):
    played = campaign("d4", "table Sky rows=Rain|Fog|Hail")
    played.run("draw Sky times=2 dice=1,1")
    assert played.table.drawn == "Rain; Rain"
    with pytest.raises(Refusal, match="“Rain” has come up twice: roll 1d3 again"):
        played.run("draw Sky times=2 repeats=no dice=1,1")
    played.run("draw Sky times=2 repeats=no dice=1,1,3")
    assert played.table.drawn == "Rain; Hail"
    with pytest.raises(Refusal, match="only 3 results"):
        played.run("draw Sky times=4 repeats=no")
    assert played.foretell("draw Sky times=3 repeats=no") == "Draw from Sky"


def test_without_repeats_the_other_rows_keep_their_odds(campaign):
    played = campaign("d4", 'table Sky rows="1-996 Rain|997-999 Fog|1000 Hail"')
    dice, draw = ProgramDice(played.random.random), Draw(table="Sky", times=2, repeats=False)
    drawn = Counter(engine.apply(played.game, played.table, draw, dice).table.drawn for _ in range(400))
    assert drawn["Rain; Rain"] == 0 and 270 < drawn["Rain; Fog"] < 330 and 70 < drawn["Rain; Hail"] < 130


def test_a_table_in_a_page_is_drawn_from_with_its_secrets_kept(campaign):
    played = campaign("d4", "table Beast rows=eel")
    prices = "| Item | Cost |\n|-|-|\n| Rope | 2 |"
    met = "| d6 | Met |\n|-|-|\n| **1-4** | `dice: 1d4` [[Beast]] %%SECRET%% |\n| 5-6 | Nobody <!-- SECRET --> |"
    played.do(WritePage(page="Road", text=f"{prices}\n\n{met}"))
    for faces, drawn, public in (("2,3,1", "3 eel %%SECRET%%", "3 eel"), ("5", "Nobody %%SECRET%%", "Nobody")):
        played.run(f"draw Met page=Road public=yes dice={faces}")
        assert (played.table.drawn, played.table.drawn_for_players) == (drawn, public)
    with pytest.raises(Refusal, match="table in Road"):
        played.run("draw Item page=Road")


@pytest.mark.parametrize("rows", ["**3** crows|**5** dogs", "(2) cats|(1) rat"])
def test_a_typed_list_of_counted_things_stays_a_plain_list(rows):
    made = random_tables.made("Beasts", rows)
    assert (made.die, [row.text for row in made.rows]) == ("1d2", rows.split("|"))


@pytest.mark.parametrize("mark", ";,")
def test_ranges_behind_an_empty_column_keep_their_chances(mark):
    made = random_tables.made("Sky", "|d6|Weather\n|---|---\n|1-4|Rain\n|5-6|Fog".replace("|", mark))
    assert [(row.low, row.high, row.text) for row in made.rows] == [(1, 4, "Rain"), (5, 6, "Fog")]
