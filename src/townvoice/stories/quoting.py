"""Which of a remark's words stand for it in a story."""

from copy import copy

from townvoice.library.models import Remark
from townvoice.stories.models import Story
from townvoice.stories.reading import Episode
from townvoice.storylines.terms import passage_with
from townvoice.web import quotes


def quoted_in(story: Story, episode: Episode, most: int | None = None) -> list[Remark]:
    """Return copies of an episode's remarks to quote. With `most`, each side and topic is heard first."""
    remarks = episode.remarks
    if most and len(remarks) > most:
        chosen = list(dict.fromkeys([*quotes.voices(remarks, most), *remarks]))[:most]
        remarks = [remark for remark in remarks if remark in chosen]
    own_items = {item.id for item in episode.items}
    return [_as_quoted(copy(remark), story, remark.item_id in own_items) for remark in remarks]


def _as_quoted(remark: Remark, story: Story, is_on_its_item: bool) -> Remark:
    """Set a remark's gist and side for quoting in a story.

    A side taken on some other item is left out, since it would be read as a side in this story.
    """
    if not is_on_its_item:
        remark.stance, remark.stance_evidence = "none", None
    if not is_on_its_item or not quotes.side_quote(remark):
        has_term = remark.gist and passage_with(story.heard_terms, remark.gist)
        remark.gist = remark.gist if has_term else passage_with(story.heard_terms, remark.text) or remark.gist
    return remark
