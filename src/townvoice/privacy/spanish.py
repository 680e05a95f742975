"""A speaker's own address, phone number and e-mail in Spanish, which is heard at many English meetings."""

import re
from collections.abc import Iterator

from townvoice.spans import Span

NUMBER = (
    r"(?:\d[\d-]*[a-z]?|cero|uno|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|once|doce|trece|catorce|quince"
    r"|dieci\w+|veinte|veinti\w+|(?:trei|cuare|cincue|sese|sete|oche|nove)nta|cien|\w*cient[oa]s?|quinient[oa]s|mil)\b"
)
NUMBERS = rf"\b{NUMBER}(?:,?\s(?:y\s)?{NUMBER}){{0,14}}"
GIVES_HOME = re.compile(
    r"\b(?:(?:vivo|vivimos|viviendo|vivido|resido|residimos|radico)(?:\s\w+){0,4}?\sen"
    r"|(?:mi|nuestra|nuestro)\s(?:direcci[oó]n|domicilio)(?:\ses)?"
    r"|(?:mi|nuestra)\s(?:casa|vivienda)\s(?:est[aá]|queda)\sen|(?:residente|vecin[oa])\sdel?)"
    r"[,:]?\s(?:(?:la|el)\s)?(?=(?P<place>[^.?!]{0,90}))",
    re.IGNORECASE,
)
STREETS = r"(?:calle|avenida|camino|bulevar|carretera|paseo|callej[oó]n)"
FLATS = r"(?:apartamento|departamento|apto|depto|unidad)"
# A street and its number, either way round, is masked wherever it is said.
STREET_AND_NUMBER = re.compile(
    rf"\b{STREETS}(?:\s(?!(?:y|por|hace|desde|que|con|en|tiene)\b)\w+){{1,3}}?,?\s(?:n[uú]mero\s|#)?{NUMBERS}"
    rf"|(?<!\S)\d+\s(?:de\sla\s|del\s)?{STREETS}\s(?:(?:de|del|la|las|los)\s){{0,2}}\w+",
    re.IGNORECASE,
)
COUNTED = re.compile(
    r"\s(?:a[nñ]os?|mes(?:es)?|semanas?|d[ií]as|hij[oa]s|ni[nñ][oa]s|personas|cuadras|veces)\b"
)
NO_ADDRESS = re.compile(
    r"(?i)\b(?:distrito|zona|desde|hace|por|con|porque|que|y\s(?:estoy|soy|tengo|quiero|vengo))\b"
)
REST = re.compile(
    rf"(?:\s(?:(?:de|del|la)\s){{0,2}}(?!(?:y|en|con|por|porque|desde|hace|que|estoy|soy|tengo|quiero|aqu[ií])\b)\w+){{0,3}}"
    rf"(?:,?\s{FLATS}\s(?:n[uú]mero\s)?\w+)?",
    re.IGNORECASE,
)
CONTACT = re.compile(
    rf"\b(?:mi\s(?:n[uú]mero|tel[eé]fono|celular)[^.?!\d]{{0,25}}?\s(?P<phone>{NUMBER}(?:,?\s(?:y\s)?{NUMBER}){{2,14}})"
    r"|(?P<email>(?:[\w.-]{1,40}\s(?:punto\s)?){1,2}arroba\s\w+(?:(?:\spunto\s|\.)\w+){1,3}))",
    re.IGNORECASE,
)


def own_details(text: str) -> Iterator[Span]:
    """Yield the characters of each home address, phone number and e-mail address that is given in Spanish."""
    for cue in GIVES_HOME.finditer(text):
        start, end = cue.span("place")
        other_matter = NO_ADDRESS.search(text, start, end)
        number = re.compile(NUMBERS, re.IGNORECASE).search(
            text, start, other_matter.start() if other_matter else end
        )
        if number and not COUNTED.match(text, number.end()):
            yield start, (REST.match(text, number.end()) or number).end()
    for address in STREET_AND_NUMBER.finditer(text):
        if not COUNTED.match(text, address.end()):
            yield address.span()
    if "arroba" in text or re.search(r"[Mm]i (?:n[uú]mero|tel[eé]fono|celular)", text):
        yield from (contact.span(contact.lastgroup or 0) for contact in CONTACT.finditer(text))
