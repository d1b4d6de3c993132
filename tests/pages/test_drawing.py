"""Drawing from random tables, by mouse."""

from rules.campaign.notebook.pages import WritePage
from tests.driving import button, click, fill
from tests.pages.test_notebook import click_words, notebook_of


def test_a_table_in_a_page_is_drawn_from_where_it_stands(window):
    main = window("d4")
    tables = "| d6 | Met |\n|-|-|\n| 1-6 | An eel %%in disguise%% |\n\n| d6 | Gap |\n|-|-|\n| 1-2 | A |\n"
    main.desk.do(WritePage(page="Road", text=tables))
    reader = notebook_of(main).page.reader
    assert "cannot be drawn from. The rows have a gap" in reader.toPlainText()
    click_words(reader, "Draw")
    assert (main.desk.table.drawn, main.desk.table.drawn_for_players) == ("An eel %%in disguise%%", "An eel")


def test_several_are_drawn_without_repeats(window):
    main = window("d4", "table Aa rows=Rain|Fog|Hail")
    notebook = notebook_of(main)
    click(notebook.index.tabs["tables"])
    fill(notebook.table.options, "times", "3")
    click(button(notebook.table, "No repeats"))
    click(button(notebook.table, "Draw"))
    assert sorted(main.desk.table.drawn.split("; ")) == ["Fog", "Hail", "Rain"]
