"""The pages of stories and of speakers, in a browser."""

import pytest

from tests.accounts.people import as_person
from tests.web.fixtures import DESKTOP, PHONE, page_faults
from townvoice.library import corrections, people
from townvoice.library.models import Remark
from townvoice.stories import reading
from townvoice.stories.proposing import propose_stories


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_no_page_has_a_serious_fault(new_page, showpiece, viewport, scheme):
    town, story = showpiece.town, reading.get_story("Rents in the mobile home park")
    regular = people.repeat_speakers(town)[0]["person"]
    misheard = Remark.objects.filter(person=regular).first()
    corrections.set_name(misheard, f"{misheard.name}e", author="ed")
    people.suggest_people(town.pk)
    propose_stories(town.pk)
    page, faults = new_page(as_person("ed", "editor"), viewport=viewport, color_scheme=scheme), []
    for path, shows in {
        "/stories/": "people spoke",
        f"/stories/{story.pk}/": "Timeline",
        f"/edit/stories/?town={town.slug}": "Start your own",
        f"/edit/stories/{story.pk}/": "Take out",
        f"/edit/speakers/?town={town.slug}": "Same person",
        f"/edit/speakers/{town.slug}/{regular}/": misheard.name,
    }.items():
        assert page.goto(path).ok and shows in page.inner_text("main")
        faults += page_faults(page)
    assert faults == []
