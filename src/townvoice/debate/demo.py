"""A fictional debate on the demo's fictional meetings."""

import datetime
import uuid
from typing import NamedTuple

from townvoice.debate.models import Passage, Post, State
from townvoice.debate.passages import passage_at, view_of
from townvoice.debate.posting import keep, placed
from townvoice.library.models import Meeting
from townvoice.library.store.transactions import writing


class Said(NamedTuple):
    date: str  # of a meeting in Fable Creek
    words: str


class Seed(NamedTuple):
    name: str
    on: Said | str  # a sentence, or the name of an earlier seed
    day: str
    author: str
    relation: str
    text: str
    cites: Said | None = None


NOVEMBER, DECEMBER = "2026-11-10", "2026-12-08"
SEEDS = (
    Seed("sell", Said(NOVEMBER, "people like me will sell"), "11-12", "wren", "require-evidence",
         "Have owners sold up or closed their parks in towns that limit rent increases?"),
    Seed("cousin", "sell", "11-13", "barnaby", "example",
         "My cousin sold her duplex the year that her town passed a limit."),
    Seed("six", "sell", "12-09", "wren", "evidence", "Staff looked at six cities for the hearing.",
         Said(DECEMBER, "None of them had a park close")),
    Seed("law", Said(NOVEMBER, "State law lets a city regulate"), "11-14", "juniper", "require-background",
         "What counts as a fair return, and who decides?"),
    Seed("cities", Said(DECEMBER, "We looked at six cities"), "12-09", "barnaby", "require-example",
         "Which six cities? Is any of them as small as Fable Creek?"),
    Seed("thin", "cities", "12-10", "juniper", "concession",
         "Six is not many, but not one of them lost a park, and that is what people feared."),
    Seed("cost", Said(DECEMBER, "Enforcement would cost"), "12-10", "hazel", "require-evidence",
         "Where does thirty thousand dollars come from? It seems a lot for one park."),
    Seed("budget", "cost", "12-11", "wren", "evidence",
         "Page 4 of the staff report: a third of an inspector’s time, and two hearings a year."),
    Seed("fees", Said(DECEMBER, "make the limit cover fees"), "12-09", "juniper", "example",
         "The same company added a parking fee in my building one month after our leases were renewed."),
    Seed("mill", Said(DECEMBER, "our zoning forbids apartments"), "12-11", "hazel", "solutionhood",
         "We could do both: protect the park now, and rezone the mill for apartments in January."),
    Seed("brown", Said(DECEMBER, "The water is still brown"), "12-12", "barnaby", "require-evidence",
         "Has the water on Quarry Hill been tested since it turned brown? Can we see the results?"),
)  # fmt: skip


def seed() -> None:
    """Add the fictional posts to the open library, which has the demo's meetings.

    Doing it twice is harmless.
    """
    made: dict[str, Post] = {}
    with writing():
        for each in SEEDS:
            iri = uuid.uuid5(uuid.NAMESPACE_URL, f"townvoice-demo:{each.name}").urn
            made[each.name] = Post.objects.filter(iri=iri).first() or _add_post(each, iri, made)


def _add_post(each: Seed, iri: str, made: dict[str, Post]) -> Post:
    post = Post(
        iri=iri, relation=each.relation, text=each.text, author_name=each.author, state=State.PUBLISHED
    )
    post.made_at = datetime.datetime.fromisoformat(f"2026-{each.day}T18:00Z")
    on = made[each.on] if isinstance(each.on, str) else _passage(each.on)
    return keep(placed(post, on, _passage(each.cites) if each.cites else None))


def _passage(said: Said) -> Passage:
    view = view_of(Meeting.objects.filter(town__slug="fable-creek", kind="meeting", date=said.date)[0])
    return passage_at(view, next((s for s in view.sentences if said.words in s.text), None))
