import pytest

from benchmarks.writing import is_readable, sample
from townvoice.privacy import writing


@pytest.mark.parametrize(("text", "details"), list(sample()))
def test_only_clear_personal_details_are_masked(text, details):
    masked = writing.mask(text)
    assert (masked != text) == bool(details)
    assert [detail for detail in details if is_readable(detail, masked)] == []
    assert writing.mask(masked) == masked
