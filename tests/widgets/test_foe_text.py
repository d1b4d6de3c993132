from gmdesk.widgets.foe_text import foe_html, in_order

TEXT = """Older than the mill.
Motive: Hunger
Movement: Short
Combat: It bites.
Second bite: only when hurt.
It flees from fire.
Loot: A ring
GM intrusion: It swallows the lamp."""


def test_what_a_fight_needs_comes_first_and_keeps_its_further_paragraphs():
    starts = [paragraph.split()[0] for paragraph in in_order(TEXT)]
    assert starts == ["Combat:", "Second", "It", "Movement:", "GM", "Older", "Motive:", "Loot:"]


def test_labels_are_bold_and_a_users_markup_stays_text():
    shown = foe_html("Bite <i>: a <b>nip</b>\nIt wakes at 10:30. Then: nothing.")
    assert shown.count("<b>") == 1 and "<b>Bite &lt;i&gt;:</b> a &lt;b&gt;nip" in shown
