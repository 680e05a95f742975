"""Who is the same person within a town: by default, by suggestion, and by editors' decisions."""

from townvoice.people.identity import people_in
from townvoice.people.register import Decision, Register

__all__ = ["Decision", "Register", "people_in"]
