import pytest


@pytest.fixture(autouse=True)
def no_networks(monkeypatch):
    """A test that chooses Players > Phones, even by a random click, listens on the loopback address alone."""
    monkeypatch.setattr("gmdesk.window.networks.interfaces", list)
