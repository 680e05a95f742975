import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from townvoice.agenda import read_agenda

W = nsdecls("w")


def numbers_in(document, folder):
    document.save(folder / "agenda.docx")
    return [entry.number for entry in read_agenda(folder / "agenda.docx").entries]


def test_a_list_style_numbers_the_entries_and_a_bullet_does_not(tmp_path):
    document = docx.Document()
    for title, style in [("Call to order", "Number"), ("Bring a chair", "Bullet"), ("Pool roof", "Number")]:
        document.add_paragraph(title, f"List {style}")
    assert numbers_in(document, tmp_path) == ["1", "2"]


def test_levels_count_on_and_begin_again_as_in_word(tmp_path):
    document = docx.Document()
    forms = [("upperRoman", "%1.", 3), ("decimal", "%2.", 1), ("lowerLetter", "%3)", 1)]
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{first}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text, first) in enumerate(forms)
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
    document.part.numbering_part.element.extend(
        parse_xml(xml)
        for xml in (
            f'<w:abstractNum {W} w:abstractNumId="70">{levels}</w:abstractNum>',
            f'<w:num {W} w:numId="71"><w:abstractNumId w:val="70"/></w:num>',
            f'<w:num {W} w:numId="72"><w:abstractNumId w:val="70"/>{restart}</w:num>',
        )
    )
    places = [(71, 0), (71, 1), (71, 2), (71, 2), (71, 1), (71, 0), (71, 1), (72, 0), (72, 0)]
    for (list_id, depth), matter in zip(places, "ABCDEFGHI", strict=True):
        setting = f'<w:numPr {W}><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
        document.add_paragraph(f"Permit for lot {matter}")._p.get_or_add_pPr().append(parse_xml(setting))
    assert numbers_in(document, tmp_path) == ["III", "1", "1a", "1b", "2", "IV", "1", "IX", "X"]
