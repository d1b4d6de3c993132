"""Random tables in files, as people keep them (T23)."""

import openpyxl
import pytest

from rules.refusal import Refusal
from tests.importing import samples
from tests.importing.test_vault import bring_in

TABLES = samples.INPUTS / "tables"


def only_table(played):
    (table,) = played.table.random_tables.values()
    return table.die, [(row.low, row.high, row.text) for row in table.rows]


@pytest.mark.parametrize(
    ("file", "die", "highs", "faces", "drawn"),
    [
        ("bold.txt", "1d6", [4, 5, 6], "4", "Rain"),
        ("commas.txt", "1d6", [4, 6], "4", "Mud"),
        ("weights.csv", "1d9", [5, 8, 9], "6", "Bandits"),
        ("wrapped.txt", "d4", [1, 2, 3, 4], "2", "A folded map of the weir, marked twice."),
        ("d66.txt", "d6*10+d6", [26, 46, 66], "2,6", "Rain"),
        ("dice-heading.txt", "2d6", [5, 8, 12], "3,4", "Wary"),
        ("fate.txt", "2dF", [-2, -1, 0, 1, 2], "-1,-1", "Bog"),
        ("range-own-line.txt", "1d100", [50, 90, 100], "00", "Hail."),
        ("fvtt-RollTable-weather.json", "1d6", [4, 6], "4", "Rain"),
        ("columns.txt", "1d100", [50, 90, 100], "60,1,1,1,2", "Silver 5"),
        ("inline-dice.txt", "d4", [1, 2, 3, 4], "2,3,4", "7 rats"),
        ("inline-dice.txt", "d4", [1, 2, 3, 4], "3", "1d6 geese"),
        ("inline-dice.txt", "d4", [1, 2, 3, 4], "4,2", "2 crows"),
    ],
)
def test_each_form_has_its_odds_and_the_report_names_them(campaign, file, die, highs, faces, drawn):
    played = campaign("d4")
    told = bring_in(played, TABLES / file)
    (table,) = played.table.random_tables.values()
    assert (table.die, [row.high for row in table.rows]) == (die, highs)
    assert f"{table.name}: {die}, {len(highs)} rows." in told
    played.run(f"draw {table.name} dice={faces}")
    assert played.table.drawn == drawn


def test_numbers_that_are_not_understood_never_get_equal_chances(campaign):
    with pytest.raises(Refusal, match="“1-3;1-3” is no range"):
        bring_in(campaign("d4"), TABLES / "digits.txt")


def test_a_first_row_that_may_be_a_heading_is_named(campaign):
    assert "“Name”, is read as a result, but may be a heading" in bring_in(campaign("d4"), TABLES / "names.csv")


@pytest.mark.parametrize("name", ["weather.txt", "weather.csv"])
def test_results_that_were_all_written_on_one_line_are_pointed_out(campaign, tmp_path, name):
    (tmp_path / name).write_text("rain, fog, hail\n")
    assert "It has one row, so every draw is the same." in bring_in(campaign("d4"), tmp_path / name)


def test_a_workbook_has_a_table_on_each_sheet(campaign, tmp_path):
    book, played = openpyxl.Workbook(), campaign("d4")
    for title, rows in {"Sky": [("Result", "Weight"), ("Rain", 2.0), ("Fog", 1)], "Met": [("1-3", "Eel")]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "Tables.xlsx")
    told = bring_in(played, tmp_path / "Tables.xlsx")
    assert "Sky: 1d3, 2 rows." in told and "Met: 1d3, 1 row." in told


def test_foundrys_later_layouts_links_secrets_and_overlaps(gmdesk, campaign, tmp_path):
    html = (
        '<p>[[/r 1d4 # how many]] <b>eels</b> and @UUID[RollTable.x1]{Loot}</p><section class="secret">Mine</section>'
    )
    results = [
        {"type": "text", "name": "", "description": html, "range": [2, 7]},
        {"type": "document", "name": "Weather", "documentUuid": "RollTable.x2", "range": [7, 12]},
    ]
    tables = [{"name": "Met", "formula": "2d6", "results": results}, {"name": "Bad", "results": [{"text": "A"}]}]
    path, played = samples.written(tmp_path / "a.json", tables), campaign("d4")
    played.close()
    told = gmdesk("import", played.path, path)[1]
    assert "Met: 2d6, 3 rows." in told and "Skipped “Bad”: Its result 1 has no range" in told
    played = campaign("d4")
    bring_in(played, samples.written(path, tables[0]))
    eels = "{1d4} eels and [[Loot]] %%Mine%%"
    assert only_table(played) == ("2d6", [(2, 6, eels), (7, 7, f"{eels} · [[Weather]]"), (8, 12, "[[Weather]]")])
