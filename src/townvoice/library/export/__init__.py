"""The library as a data set that is fit to publish."""

from townvoice.library.export.dataset import export

__all__ = ["export"]
