"""What the public is raising, where, and what is new."""

from townvoice.topics.assign import assign_topics, choose_topics
from townvoice.topics.chart import share_chart
from townvoice.topics.comparison import Record, Share, shares
from townvoice.topics.discovery import Proposal, discover
from townvoice.topics.taxonomy import OTHER, Taxonomy, Topic, library_taxonomy, load_taxonomy
from townvoice.topics.trends import Finding, distinctive, rising

__all__ = [
    "OTHER",
    "Finding",
    "Proposal",
    "Record",
    "Share",
    "Taxonomy",
    "Topic",
    "assign_topics",
    "choose_topics",
    "discover",
    "distinctive",
    "library_taxonomy",
    "load_taxonomy",
    "rising",
    "share_chart",
    "shares",
]
