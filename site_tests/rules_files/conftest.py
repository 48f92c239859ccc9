from functools import partial

import pytest

from site_tests.support.declaring import declare_book


@pytest.fixture
def declare(tmp_path, monkeypatch):
    """It can be called again, as when an author changes the file."""
    return partial(declare_book, tmp_path, monkeypatch)
