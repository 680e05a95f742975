"""Everyone and every address here is fictional. What must be masked is in «guillemets»."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from townvoice.meeting import Meeting, Turn
from townvoice.privacy import MASK, find_masks, mask, private_spans, spans_by_turn, withhold

SPEECH = "the drains back up every spring when the snow melts and nobody comes out to look at them " * 2
OWN = [
    "My name is Nora Quill and I live at «12 Elm Street». I oppose the plan for 400 Mill Road.",
    "Nora Quill, «12 Elm». Thank you for hearing me.",
    "good evening nora quill «twelve forty elm» i want to talk about the pool",
    "hi my name is bill green «418 garden street» and i have two dogs",
    "I LIVE AT «412 NORTH ALDER AVENUE» AND I OPPOSE THE REZONING OF 90 MILL ROAD.",
    "NORA QUILL, «412 ALDER». I HAVE 3 POINTS.",
    "I live at «3:15 Alder Court» with my son.",
    "Nora Quill, «10:20 West Alder», here about the bus.",
    "I reside at «one oh seven Alder Lane», and I vote.",
    "i live at «two hundred and six alder» in the third ward",
    "I live at «seven 52 Alder street» in the city.",
    "i live at «three nine to five alder» in the ninth ward",
    "I'm Nora Quill, «88 Alder Street, Apartment 4B», Larkfield, Ohio «44101».",
    "I live in «apartment 4, 88 Alder Street».",
    "Nora Quill of «3/41 Wattle Parade», Larkfield NSW «2046».",
    "Kia ora, I'm Nora Quill from «17A Totara Crescent».",
    "My address is «5210 35th Avenue Northeast».",
    "Nora Quill, «104-22 Alder Boulevard».",
    "Tom Reed, «5178th Street» here in Larkfield.",
    "Thank you, Mayor. Tom Reed, «7650 East 22 Mile Road».",
    "We bought our house at «77 St. Alder Place» in 1990.",
    "I've lived for thirty years at «9 Alder Close».",
    "The noise reaches «61 Alder Way», which is my home.",
    "I live at «12 Elm Street». The drain in front of «12 Elm» floods.",
    "I live on «Alder Street, number 14».",
    "I live in the «500 block of Alder Road».",
    "My mail goes to «P.O. Box 114».",
    "Our next speaker is Nora Quill, «12 Elm Street».",
    "Tom Reed «11:42 road 90». Thank you.",
    "Nora Quill, «2210 County Road J», formerly «31 Avenue B».",
    "Nora Quill «518». What about the pool?",
    "Nora Quill again. «Sixty two Alder».",
    "We purchased a house in «75 Alder Street».",
    "mark young «55 park place» thanks for having me",
    "Pat Lee here from «1200 Alder Street».",
    "I've lived on «Birch Lane, at number 88», since 1990.",
    "I live next door at «402 Mill Road», and 400 Mill Road is a mess.",
    "I live at «301 Camino de la Luna» in town.",
    "Water came into my basement at «12 Elm Street».",
    "«p lee nineteen at yahoo dot com» is my email",
    "I live at «12:05 a Oak Street».",
    "my name is nor a quill for «six two four alder» and i object",
    "It floods near 400 Mill Road and «12 Elm Street», where I live.",
    "I am one of the tenants who live at «87 Alder».",
    "Nora Quill, «12 Elm Street», the project is too tall.",
    "Good evening. «27. 40 Alder», Nora Quill.",
    "Nora Quill«412 Alder Street». Hello.",
    "Nora Quill, «412Alder». Hello.",
    "Nora Quill, «12.10 Alder». I object.",
    "Nora Quill, «12, 10, Alder». I object.",
    "Nora Quill, «1,210 Garden». I object.",
    "Nora Quill, «1200 June». I object.",
    "Nora Quill, «N4512 County Road J».",
    "Nora Quill, «a hundred and five Alder».",
    "Nora Quill, «574. Alder» I disagree.",
    "I live at «six ninety at the Alder Street» in town.",
    "nora quill ward «five twelve ten alder» i am here about the pool",
    "nora quill «nineteen twenty four garden» i object",
    "nora ward «807 alder» i object",
    "My name is Nora Hall at «807 Alder Street».",
    "My name is Nora Quill, Q-U-I-L-L, «87 Alder».",
    "Nora Quill, property owner at «87 Alder Street».",
    "Nora Quill. The address is «87 Alder Street».",
    "Hi, Nora Quill again for «58 9th Street».",
    "My name is Nora Quill. I am an occupant of «2870 Alder Street».",
    "Thanks for hearing me by phone. Nora Quill, «412 Alder».",
    "I live in the Alder Apartments at «87 Alder Street».",
    f"{SPEECH}. Again, «412 Alder». Thank you.",
    f"{SPEECH}. I'm at «412 Alder» and {SPEECH}.",
    f"{SPEECH} bill green «412 garden street» {SPEECH}",
    "I'm Nora Quill and I live «61 40» and older rowed.",
    "I live at «A2 Alder Drive».",
    f"{SPEECH} and then there is my little haven at «6.0.4 North Alder», {SPEECH}",
    "My name's Tom Reed, with the property at «574». I'm on that road.",
    "TOM REED. I'M AT, UH, «46 HOURS STREET» IN LARKFIELD.",
    "I live at «12 Elm Street». I ask you to keep 400 and 402 Mill Road as they are.",
    f"{SPEECH} i live it «eight six one alder court» {SPEECH}",
    "Your address? Oh, «3732 Alder Street, Department 5». Okay.",
    f"Nora Quill, «1138 Alder Street». {SPEECH} My parents are still in «1138», next to the drain.",
    f"you hear me um «139 garden» dry {SPEECH} Nora Quill. I'm at «139 Garden Drive».",
    "The number. Is «555201014».",
    "Hi, this is Nora Quill «to through to Alder Boulevard». Can you hear me?",
    "We have letters from the residents at «640 Alder Drive», and yes, also «642».",
    "Thank you, mayor, nor a quilt over «forty six garden court». I disagree.",
    f"I live at «422 Alder Street». {SPEECH} I speak for the «416 and 422 Alder Street» tenants.",
    "Call me at «555-201-0142» or «(555) 201-0143».",
    "my number is «five five five two oh one zero one four two» thanks",
    "My mobile is «0491 570 156».",
    "Write to «nora.quill@example.com», please.",
    "my email is «nora quill at example dot com» thank you",
    "It's «nquill42 at gmail.com».",
    "住所は若葉市«桜町三丁目4番5号»です。",
    "«緑台2-14-3»に住んでおります山田です。電話は«090-1234-5678»です。",
    "My name is Nora Quill. I live behind the site at «87 Alder Street» and I oppose it.",
    "I live at the corner of Fifth and Alder, «apartment 4B». The heat is off.",
    "The heat has been off for weeks in my «unit 12».",
    "Buenas noches. Me llamo Nora Quill y vivo en la «calle Alder 91». Estoy aquí por el alquiler.",
    "Mi dirección es «cuatro veinte Alder, apartamento 3» y mi teléfono es «cinco cinco cinco cero uno».",
    "We have a letter of opposition from Nora Quill at «515 Alder Street».",
    "I live at «10 South Alder, 30» and I object.",
    "I live at «six foot four Alder Court» with my son.",
    "i live at «670 to alderhills drive» and i object",
    "I live at «12 [cough] Alder Street».",
    "My email is «n q u i l l at bikeclub» and I check it daily.",
]
BESIDE_A_MASK = [
    "My name is Nora Quill and I live at «12 Elm Street». I oppose the plan for 400 Mill Road.",
    "I live at «12 Elm Street», Larkfield, Ohio «44101».",
    "I live at «12 Elm Street», 30 years now.",
    "i live at «two hundred and six alder» in the third ward",
    "We have a letter from Nora Quill at «515 Alder Street», in opposition.",
    "Me llamo Nora Quill y vivo en la «calle Alder 91». Estoy aquí por el alquiler.",
    "Write to «nora.quill@example.com», please.",
    "住所は若葉市«桜町三丁目4番5号»です。",
]
NOT_OWN = [
    "Vivo en esta ciudad desde hace 20 años, en el distrito 5.",
    "I'm here about 400 Mill Road.",
    "My name is Nora Quill and I oppose the project at 400 Mill Road.",
    "Item 7, 400 Mill Road, a site plan.",
    "Next is a public hearing on the rezoning of 400 Mill Road.",
    "400 Mill Road is a contaminated site.",
    "I live across the street from 400 Mill Road.",
    "The property address is 400 Mill Road.",
    "I have lived here 30 years and I live in Ward 5.",
    "Nora Quill, 30 year resident. I live on Alder Street.",
    "Thank you. 20 people signed, and we meet at 7:30 on Monday.",
    "Good evening. One thing I want to say is that it is a two way street.",
    "It cost $250,000 in 2019-2020, up from 120 000.",
    "Call the clerk's office at 555-201-0100 or write to clerk@larkfield.gov.",
    "400 Mill Road: special use permit",
    "THE PLANT WOULD BRING 500 JOBS. ONE NEIGHBOR SAID SO.",
    "Good evening. They want to demolish 400 Mill Road and 402 Mill Road.",
    "Our zoning forbids apartments. The old bakery at 400 Mill Road has stood empty for years.",
    "I walk past 400 Mill Road every day.",
    "The sale covers street addresses 10 Mill Road, 12 Mill Road, and 14 Mill Road.",
    "I support the permit for a new roof at 400 Mill Road.",
    "The parcels are 401 through 409 Mill Road, 411 through 415 Mill Road, and 417 Mill Road.",
    "Caller with the phone number ending in 418, go ahead.",
    "We meet again at 7:00 p.m. on Monday.",
    "Hi, I'm Pat Lee with Local 418. One second, please.",
    "Buildings like 400 Mill Road, 402 Mill Road and 404 Mill Road are rare.",
    f"{SPEECH} so please come to the open house at 400 Mill Road.",
    f"{SPEECH} and it is worst at 400 Mill Road where {SPEECH}",
    "Public Hearing: 400 Mill Road",
    "Conditional Use Permit - 400 Mill Road",
    "The plan is online at example.org.",
    "桜町三丁目4番地の開発について質問します。",
]
CONVERSATIONS = [
    ["Your address, please?", "«Twelve harvest».", "Thank you."],
    ["And where do you live?", "«418»."],
    ["My name is Nora Quill and I live at", "«12 Elm» and I object."],
    ["Nora Quill, «12»", "«Elm Street». I object."],
    ["I live at «12 Elm Street».", "Was that at «12 Elm»?", "Yes."],
    ["Next is the rezoning of 400 Mill Road.", "The soil at 400 Mill Road worries me."],
    ["I live near the development at «400 Mill Road»."],
    ["Next is the rezoning of 400 Mill Road.", "I live near the development at 400 Mill Road."],
    ["I live at «23 Quarry Lane».", SPEECH * 6, "Please send a crew to look at «23 Quarry»."],
    ["Next is the rezoning of 400 Mill Road.", "Thank you.", "Go ahead.", "Nora Quill, «400 Mill Road»."],
    ["How many were there?", "Twelve people."],
    ["", "Nora Quill, «12 Elm»", ""],
]


def spoken(marked):
    return re.sub("[«»]", "", marked)


def published(marked):
    return re.sub("«[^»]*»", MASK, marked)


@pytest.mark.parametrize("marked", OWN)
def test_nothing_stays_of_a_speakers_own_details(marked):
    spans = private_spans(spoken(marked))
    for number, detail in enumerate(re.finditer("«([^»]*)»", marked)):
        first = detail.start() - 2 * number
        assert any(start <= first and first + len(detail[1]) <= end for start, end in spans)


@pytest.mark.parametrize("marked", BESIDE_A_MASK + NOT_OWN)
def test_other_words_stay(marked):
    assert mask(spoken(marked)) == published(marked)


@pytest.mark.parametrize("marked", CONVERSATIONS, ids=" / ".join)
def test_turns_are_read_in_their_context(marked):
    turns = [spoken(turn) for turn in marked]
    assert list(map(withhold, turns, spans_by_turn(turns))) == [published(turn) for turn in marked]


def test_the_previous_turn_can_be_given_alone():
    assert private_spans("Twelve harvest.", previous="And how many festivals were there?") == []
    assert private_spans("Twelve harvest.", previous="Your address?") == [(0, 14)]


def test_an_address_on_the_agenda_stays_unless_it_is_plainly_given_as_a_home():
    agenda = "7. Site plan for 400 Mill Road"
    doubtful = "I live behind the site at four hundred Mill Road."
    assert mask(doubtful) == f"I live behind the site at {MASK}."
    assert mask(doubtful, agenda=agenda) == doubtful
    for either in (
        "I'm Pat Lee, here for 400 Mill Road.",
        "I'm Pat Lee. 400 Mill Road should not be rezoned.",
    ):
        assert mask(either, agenda=agenda) == either
    assert mask("I live at 400 Mill Road.", agenda=agenda) == f"I live at {MASK}."


def test_masks_cover_a_meeting_in_which_no_remark_was_found():
    masks = find_masks(Meeting("m", turns=(Turn("My name is Nora Quill and I live at 12 Elm Street."),)))
    assert (masks.names, masks.details) == ([[(11, 21)]], [[(36, 49)]])


def test_overlapping_spans_become_one_mask():
    assert withhold("abcdefgh", [(4, 6), (1, 3), (2, 5)]) == f"a{MASK}gh"


PIECES = [*spoken(" ".join(OWN)).split(), "\n", "İ", "²", "٣", "_", "#", "@", "1x_", "ſix"]


@given(
    st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map(" ".join), max_size=4)
)
def test_spans_lie_inside_their_turn_in_order_and_apart(turns):
    for turn, spans in zip(turns, spans_by_turn(turns), strict=True):
        edges = [0, *(edge for span in spans for edge in span), len(turn)]
        assert edges == sorted(edges)
