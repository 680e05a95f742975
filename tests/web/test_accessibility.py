import pytest

from tests.web.fixtures import DESKTOP, PHONE, page_faults


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_no_page_has_a_serious_fault(new_page, showpiece, viewport, scheme):
    page = new_page(viewport=viewport, color_scheme=scheme)
    meeting = f"/meetings/{showpiece.key}/"
    faults = []
    for path in [
        *("/", "/search/?q=rent&scope=speech", "/topics/?town=fable-creek", "/meetings/", "/sources/"),
        *("/about/", "/api/", "/nowhere", f"/remarks/{showpiece.remarks.first().id}/"),
        *("/items/", "/towns/", "/towns/fable-creek/", f"/items/{showpiece.remarks.last().agenda_item.id}/"),
        *(f"{meeting}related/?s=60", f"{meeting}?s=60"),
    ]:
        page.goto(path)
        if path.startswith(f"{meeting}?"):
            page.get_by_role("tablist").wait_for()
        faults += page_faults(page)
    assert faults == []
