"""Typing is saved as a draft, and becomes one action."""

import pytest

from gmdesk.cli.report import report
from gmdesk.games.registry import open_campaign
from rules.campaign.notebook import pages
from rules.core.limits import MAX_PAGE
from rules.refusal import Refusal


def type_in(campaign, name, text):
    for end in range(1, len(text) + 1):
        campaign.keep_typing(pages.named(campaign.table, name), text[:end])


def text_of(campaign, name):
    return pages.named(campaign.table, name).text


def test_many_keys_are_one_step_and_no_line(campaign):
    played = campaign("d4", "page Mill text=Old")
    type_in(played, "Mill", "The wheel")
    assert (text_of(played, "Mill"), len(played.log(9))) == ("Old", 1)
    played.finish_typing()
    assert (text_of(played, "Mill"), len(played.log(9)), played.file.drafts()) == ("The wheel", 1, {})
    played.undo()
    assert text_of(played, "Mill") == "Old"


def test_a_draft_outlives_a_program_that_never_finished_it(campaign):
    played = campaign("d4", "page Mill")
    type_in(played, "Mill", "The wheel")
    played.close()
    with open_campaign(played.path, write=False) as reader:
        assert report(reader)["pages"][0]["text"] == "The wheel"
    with open_campaign(played.path) as again:
        assert (text_of(again, "Mill"), again.would("undo")) == ("The wheel", "writing")


def test_an_action_on_the_page_takes_the_draft_in_first_and_others_leave_it(campaign):
    played = campaign("d4", "page Mill", "page Weir")
    type_in(played, "Mill", "See [[Weir]]")
    played.run("roll d6")
    assert text_of(played, "Mill") == ""
    played.run('page Mill add="And more."')
    assert text_of(played, "Mill") == "See [[Weir]]\n\nAnd more."


def test_undo_takes_back_the_typing_and_redo_restores_it(campaign):
    played = campaign("d4", "page Mill text=Old")
    type_in(played, "Mill", "New")
    played.undo()
    assert text_of(played, "Mill") == "Old"
    played.redo()
    assert text_of(played, "Mill") == "New"


def test_typing_that_changes_nothing_is_no_step(campaign):
    played = campaign("d4", "page Mill text=Old")
    type_in(played, "Mill", "Old")
    played.finish_typing()
    assert (len(played.log(9)), played.file.drafts()) == (1, {})


def test_a_page_past_the_limit_is_refused(campaign):
    played = campaign("d4", "page Mill")
    with pytest.raises(Refusal, match="at most 200,000 characters"):
        played.keep_typing(pages.named(played.table, "Mill"), "a" * (MAX_PAGE + 1))


def test_a_draft_stays_in_the_file_while_other_things_are_saved(campaign):
    played = campaign("d4", "page Mill", "page Weir")
    type_in(played, "Mill", "The wheel")
    for line in ("roll d6", "page Weir text=Wet"):
        played.run(line)
    assert list(played.file.drafts().values()) == ["The wheel"]
