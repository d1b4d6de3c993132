import time

from gmdesk.model import journal
from gmdesk.storage import log
from rules.core.log import Line
from rules.words import plain


def test_a_long_pause_begins_a_night_and_secrets_stay_out(campaign, monkeypatch):
    desk = campaign("d4", "pc Ann", "log hush", 'log "Never happened" public=yes', "undo")
    later = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    desk.run("resolve Escape")
    first, second = journal.nights(desk)
    assert [plain(one.text) for one in journal.recap(desk, first)] == ["Ann joins the party."]
    assert plain(journal.marked(journal.recap(desk, first, secrets=True)[-1])) == "GM only: hush."
    assert "Escape" in journal.recap(desk, second)[0].text


def test_markdown_keeps_users_text_as_text(campaign):
    desk = campaign("d4", "pc *Ann*", 'log "1. <b>[x](y)" public=yes')
    (night,) = journal.nights(desk)
    told = journal.markdown("#Mill", [(night, journal.recap(desk, night))]).split("\n\n")
    assert [told[0], *told[2:]] == [r"# \#Mill", r"**\*Ann\*** joins the party.", r"1\. \<b\>\[x\](y)" + "\n"]


def test_a_night_is_told_whole_however_long(campaign):
    played = campaign("d4", "log first public=yes")
    with played.file.reading() as database:
        database.execute("BEGIN")
        log.append(database, [Line("more", public="more", kind="note")] * 6000, int(time.time()))
        database.execute("COMMIT")
    story = journal.recap(played, *journal.nights(played))
    assert (story[0].text, len(story)) == ("first", 6001)


def test_a_search_of_the_log_uses_every_word(campaign):
    words = " ".join(f"word{number}" for number in range(30))
    played = campaign("d4", f"log {words} alpha", f"log {words} omega")
    assert [entry.line.text[-5:] for entry in played.log(9, search=f"{words} alpha")] == ["alpha"]
    assert played.log(9, search=" ".join(map(str, range(3000)))) == []
