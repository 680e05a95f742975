"""Store a town's proposed stories. This reads thousands of remarks, so the site leaves it to a job."""

from collections import defaultdict

from django.db.models import Count, Q, Sum

from townvoice.library.models import Item, Remark, Town
from townvoice.library.store.transactions import snapshot, writing
from townvoice.stories.joining import items_as_said, join_stories, remarks_as_said
from townvoice.stories.models import Member, Proposed, Status, Story
from townvoice.storylines.terms import term_key


def propose_stories(town_id: int) -> None:
    """Replace the proposals that no editor has touched. One that is made again keeps its id."""
    from townvoice.storylines.proposing import MOST_REMARKS, propose

    with snapshot():
        if not (town := Town.objects.filter(pk=town_id).first()):
            return
        stamp = _stamp(town)
        remarks = remarks_as_said(Remark.objects.filter(meeting__town=town).order_by("-key")[:MOST_REMARKS])
        items = items_as_said(Item.objects.filter(meeting__in={remark.meeting for remark in remarks}))
        known: set[str] = set()
        dismissed: dict[int, set[str]] = defaultdict(set)
        settled = Member.objects.filter(story__town=town, story__revision__gt=0).exclude(remark=None)
        for story_id, status, remark_id in settled.values_list("story", "story__status", "remark"):
            (dismissed[story_id] if status == Status.DISMISSED else known).add(remark_id)
    proposals = propose(remarks[::-1], items, town=town.name, known=known, dismissed=list(dismissed.values()))
    standing = []
    for proposal in proposals:
        # A transaction for each, so that editors and `add` are not held up.
        with writing():
            key = term_key(proposal.name)
            same = [story for story in town.stories.all() if key in map(term_key, story.terms[:1])]
            if not any(story.revision for story in same):
                story = same[0] if same else Story(town=town)
                if story.terms != list(proposal.terms):
                    story.name, story.terms = proposal.name, list(proposal.terms)
                    # If its words were hidden while this ran, joining finds them lapsed.
                    story.heard_terms = story.terms
                    story.save()
                    join_stories(town.pk, [story.pk])
                standing.append(story.pk)
    with writing():
        town.stories.filter(~Q(pk__in=standing), status=Status.PROPOSED, revision=0).delete()
        Proposed.objects.update_or_create(town=town, defaults={"stamp": stamp})


def are_out_of_date(town: Town) -> bool:
    """Return whether the town's meetings or remarks have come or gone since stories were last proposed."""
    return not Proposed.objects.filter(town=town, stamp=_stamp(town)).exists()


def _stamp(town: Town) -> str:
    return str(
        town.meetings.filter(remark_count__gt=0).aggregate(Count("id"), Sum("id"), Sum("remark_count"))
    )
