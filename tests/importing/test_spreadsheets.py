import csv
import datetime
import io

import openpyxl
import pytest

from tests.importing.samples import export_to, figures, imported, warnings, written

CLEAN = "Name,Level,Health,Damage,Armor\nGoblin chief,3,12,4,1\nVoûte géante,5,20,6,0\n"
FOES = [("Goblin chief", 3, 12, 4, 1), ("Voûte géante", 5, 20, 6, 0)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("12", "１２"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Monster\nMy foes, by level; a draft\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("Name,Level,Health,Damage,Armor", " CREATURE , Lvl., Max HP ,dmg,Armour (worn)"),
        CLEAN.replace(",12,4", ',"12.0",4 points') + CLEAN.splitlines()[0],
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
    ],
)
def test_a_sheet_as_people_save_it(campaign, tmp_path, content):
    game = campaign("cypher")
    report = imported(game, written(tmp_path / "foes.csv", content))
    assert (figures(game, "level", "health", "damage", "armor"), report.skipped, report.doubtful) == (FOES, [], [])


def test_a_workbook(campaign, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Foes of the marsh"], [], ["Name", "HP", "Moves", "Lair"], ["Eel", 2.0, "Bites; Coils", "weir"]):
        book.active.append(row)
    book.active.append(["Heron", datetime.date(2026, 3, 10)])
    book.create_sheet("Snacks").append(["crisps"])
    book.save(tmp_path / "foes.xlsx")
    game = campaign("d4")
    report = imported(game, tmp_path / "foes.xlsx")
    assert figures(game, "health", "moves", "text") == [("Eel", 2, ("Bites", "Coils"), "Lair: weir")]
    assert report.skipped[0][0] == "Sheet, row 5 (Heron)"
    assert "“Snacks” is left out" in report.reading.remarks[-1]


def test_bad_rows_are_told_and_the_rest_are_read(campaign, tmp_path):
    rows = 'Name,Level,HP\nA,2,\nB,#DIV/0!,4\n,3,9\nC,2,2d6+1\nD,2,-1\nE,1,3/8\nF,1,"1,200"\nTotal,8,20\n'
    game = campaign("cypher")
    report = imported(game, written(tmp_path / "foes.csv", rows))
    assert figures(game, "health") == [("A", 6), ("C", 8), ("E", 8), ("F", 1200)]
    assert warnings(report).keys() == {"A", "C", "E"}
    assert [label for label, _ in report.skipped] == ["Row 3 (B)", "Row 4", "Row 6 (D)", "Row 9 (Total)"]


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_csv_keeps_formulas_as_text_and_reads_back(campaign, tmp_path, game):
    source, target = campaign(game), campaign(game)
    for foe in source.game.stock():
        source.run(f'entry "{foe.name}" note=kept')
    source.run('entry "=SUM(A1)" text=@home note="\'+1"')
    export_to(source, tmp_path / "out.csv")
    cells = [cell for row in csv.reader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    imported(target, tmp_path / "out.csv")
    keys = [key for key in source.game.foe.__struct_fields__ if key not in ("id", "origin")]
    assert figures(target, *keys) == figures(source, *keys)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "utf-8") for name in ("Soma 👩‍🎨 ✅", "竜", "Жаба", "é")),
        *((name, "cp1252") for name in ("Gráinne", "Über-Ork", "Loup à crête", "Ogre’s dog", "Niño", "Élan", "Bjørn")),
    ],
)
def test_a_name_keeps_its_letters(campaign, tmp_path, name, encoding):
    game = campaign("d4")
    imported(game, written(tmp_path / "foes.csv", f"Name,HP\n{name},3\n".encode(encoding)))
    assert figures(game, "health") == [(name, 3)]
