"""What has been typed for a new character is not lost."""

from tests.driving import button, click, fill, named, press


def test_it_waits_while_the_gm_looks_at_another_page(window):
    main = window("cypher")
    press("Ctrl+N")
    fill(main.pages.page.form, "name", "Tor")
    click(button(main, "Library"))
    press("Ctrl+N")
    assert main.pages.page.form.picks["name"] == "Tor"
    click(button(main, "Cancel"))
    press("Ctrl+N")
    assert not main.pages.page.form.picks


def test_a_surprise_keeps_a_typed_name_and_the_next_character_begins_afresh(window):
    main = window("cypher")
    press("Ctrl+N")
    fill(main.pages.page.form, "name", "Zed")
    click(button(main, "Surprise me"))
    click(button(main, "Add to the party"))
    assert named(main.desk.table, "Zed")
    press("Ctrl+N")
    main.desk.campaign.random.seed(1)
    names = set()
    for _ in range(4):
        click(button(main, "Surprise me"))
        names.add(main.pages.page.form.picks["name"])
    assert len(names) > 1 and "Zed" not in names
