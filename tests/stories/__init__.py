from townvoice.library import configure_django

configure_django()
