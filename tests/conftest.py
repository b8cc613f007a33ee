import os

import pytest
from hypothesis import HealthCheck, settings

from tests.sites import SmallSite

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

os.environ["NO_MKDOCS_2_WARNING"] = "1"
os.environ.pop("ODDSBOOK_NO_CACHE", None)
# Or each of hundreds of builds would compile the engine again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture
def site(tmp_path):
    return SmallSite(tmp_path / "site root")
