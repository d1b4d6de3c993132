import pytest

from tests import csrd


@pytest.fixture
def library(gmdesk, campaign_file, tmp_path):
    """Imports the small library through a campaign that is not used again, and returns the report."""
    status, report, _ = gmdesk("import", campaign_file("cypher"), csrd.written(tmp_path))
    assert status == 0
    return report
