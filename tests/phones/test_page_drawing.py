"""A shown page's tree, as a phone's browser draws it."""

from playwright.sync_api import expect

from rules.campaign.notebook.pages import WritePage
from tests.phones.test_browser import tap

MILL = """A ==bright== lamp. %%HUSH%%

> [!tip] Look up
> At the beam.

- [ ] Rope
- [x] Lamp

![[Weir]]

1. One
2. <!-- HUSH -->
3. Two
"""


def test_callouts_check_boxes_highlights_and_embedded_notes_are_drawn(table, phone):
    served = table("d4", 'page Weir text="Wet. %%HUSH%%" shown=yes')
    served.call(served.campaign.do, WritePage(page="Mill", text=MILL, shown=True))
    page = phone(served, "Bryn")
    tap(page, "Handouts")
    page.locator(".handout", has_text="Mill").tap()
    expect(page.locator("article mark")).to_have_text("bright")
    expect(page.locator("article .callout")).to_have_text(["Look upAt the beam.", "WeirWet."])
    expect(page.locator("article .task")).to_have_text(["☐Rope", "☑Lamp"])
    expect(page.locator("article ol li")).to_have_text(["One", "Two"])
    assert "HUSH" not in page.content()
