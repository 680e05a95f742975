import pytest

from tests.accounts.people import quick_hashing  # noqa: F401
from tests.library.factories import stored
from tests.sources.conftest import archive, portal  # noqa: F401
from tests.speech.conftest import tiny  # noqa: F401
from tests.web.fixtures import *  # noqa: F403


@pytest.fixture
def meeting(library):
    return stored()
