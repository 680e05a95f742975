"""Finds the matters that residents keep coming back to, which become stories. It needs no library."""

from townvoice.storylines.joining import Members, Said, members_of
from townvoice.storylines.proposing import Proposal, propose

__all__ = ["Members", "Proposal", "Said", "members_of", "propose"]
