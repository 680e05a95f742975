"""What the demo promises, as the bundled models find it."""

from townvoice.library.models import Item, Remark


def test_the_demo_has_a_contested_hearing_with_its_vote(showpiece):
    hearing = showpiece.items.get(number="5")
    assert (hearing.outcome, hearing.yes, hearing.no) == ("approved", 3, 1)
    assert hearing.in_favour > hearing.against > 0


def test_the_demo_has_an_item_that_fails(demo_library):
    assert [(item.number, item.yes, item.no) for item in Item.objects.filter(outcome="denied")] == [
        ("4", 1, 3)
    ]


def test_the_demo_quotes_no_engineer_as_a_resident(demo_library):
    assert not Remark.objects.filter(text__contains="Our flood model").exists()
