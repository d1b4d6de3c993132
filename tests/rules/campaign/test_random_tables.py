"""Rows as people type and paste them, and drawing (T23)."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.notebook import random_tables, table_rows
from rules.core.notebook import Row
from rules.refusal import Refusal
from rules.shared import links

WEATHER = ("1d6", (Row(1, 3, "Rain"), Row(4, 5, "Fog"), Row(6, 6, "Hail")))
PLAIN = ("1d3", (Row(1, 1, "Rain"), Row(2, 2, "Fog"), Row(3, 3, "Hail")))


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
    ],
)
def test_ranges_read_alike_however_they_are_written(text):
    assert table_rows.read(text) == WEATHER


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
    assert table_rows.read(text) == PLAIN


def test_a_heading_names_the_dice_and_further_columns_are_kept():
    die, rows = table_rows.read('2D4\tWho\tWants\n2-5\tA monk\t"bread,\nand salt"\n6-8\tA dog\t')
    assert (die, [row.text for row in rows]) == ("2d4", ["A monk · bread, and salt", "A dog"])


def test_percentile_dice_and_d66():
    assert table_rows.read("01-50 A|51-00 B")[1][-1] == Row(51, 100, "B")
    rows = "|".join(f"{ten}1-{ten}6 A" for ten in range(1, 7))
    assert len(table_rows.read(rows, "d6*10+d6")[1]) == 6


def test_a_row_may_start_with_a_number_or_hold_a_bar_in_a_link():
    _, rows = table_rows.read("3 crows|[[Mill|the mill]]|1.5 tons of salt|A {red} door")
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
    ],
)
def test_what_is_wrong_is_named(text, die, cause):
    with pytest.raises(Refusal, match=cause):
        table_rows.read(text, die)


@given(
    st.lists(st.tuples(st.integers(1, 5), st.text("ab 1|-.:#*", min_size=1).map(str.strip).filter(bool)), min_size=1)
)
def test_written_rows_read_back_the_same(widths):
    rows, low = [], 1
    for width, text in widths:
        rows.append(Row(low, low + width - 1, " ".join(text.split())))
        low += width
    assert table_rows.read(table_rows.written(rows), f"d{low - 1}")[1] == tuple(rows)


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
    assert {"Names", "Weather", "What approaches the camp", "Loot", random_tables.COMPLICATIONS} <= names
    for one in tables:
        assert {target for row in one.rows for target in links.targets_in(row.text)} <= names
        played.do(random_tables.Draw(table=one.name))
        assert played.table.drawn and not set("{}[]") & set(played.table.drawn)


def test_a_line_that_is_being_typed_foretells_no_row(campaign):
    assert campaign("d4").foretell("draw weather") == "Draw from Weather"
