import time

from gmdesk.model import journal
from rules.words import plain


def test_a_long_pause_begins_a_night_and_secrets_stay_out(campaign, monkeypatch):
    desk = campaign("d4", "pc Ann", "log hush", 'log "Never happened" public=yes', "undo")
    later = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    desk.run("resolve Escape")
    first, second = journal.nights(desk)
    assert list(map(plain, journal.paragraphs(desk, first))) == ["Ann joins the party."]
    assert "hush" in journal.paragraphs(desk, first, secrets=True)
    assert "Escape" in journal.paragraphs(desk, second)[0]


def test_markdown_keeps_users_text_as_text(campaign):
    desk = campaign("d4", "pc *Ann*", 'log "1. <b>[x](y)" public=yes')
    (night,) = journal.nights(desk)
    told = journal.markdown("#Mill", [(night, journal.paragraphs(desk, night))]).split("\n\n")
    assert [told[0], *told[2:]] == [r"# \#Mill", r"**\*Ann\*** joins the party.", r"1\. \<b\>\[x\](y)" + "\n"]
