"""A speaker's own address and phone number in Japanese."""

import re
from collections.abc import Iterator

from townvoice.spans import Span

NUMBER = r"[\d〇一二三四五六七八九十百千]{1,6}"
DASH = "[-−－ー‐の]"
LOT = re.compile(
    rf"{NUMBER}(?:丁目|番地|番(?={NUMBER})|{DASH}(?={NUMBER}))(?:{DASH}?{NUMBER}(?:番地|番|号室|号)?){{0,4}}"
    rf"(?:[ 　、]?[ァ-ヶー一-龥A-Za-z]{{0,15}}{NUMBER}号室?)?"
)
DISTRICT = re.compile(r"(?:(?![市区郡県])[一-龥々ァ-ヶー]){1,8}$")
CLAIMS_BEFORE = re.compile(
    r"(?:住所|自宅|住まい|私の家|我が家)[^。]{0,30}$|(?:申します|住所を[^。]{0,12})。?\s?[^。]{0,20}$"
)
CLAIMS_AFTER = re.compile(
    r"(?:に|で)?(?:住ん|住む|住み|在住|居住|暮らし)|の住民|から(?:参り|まいり|来)|(?:の|、)[^。、]{1,12}と(?:申し|いい|言い)"
    r"|[の、][一-龥 　]{2,7}(?:です|でございます)"
)
CONTACT = re.compile(
    rf"〒 ?\d{{3}}{DASH}?\d{{4}}|(?<=郵便番号)は?\d{{3}}{DASH}?\d{{4}}"
    rf"|(?<![\d〇])[0０〇][\d〇一二三四五六七八九]{{1,4}}{DASH}[\d〇一二三四五六七八九]{{1,4}}{DASH}[\d〇一二三四五六七八九]{{4}}"
    r"|(?<!\d)[0０]\d{9,10}(?!\d)"
)
KANA = re.compile("[ぁ-ヶ]")


def own_details(text: str) -> Iterator[Span]:
    if not KANA.search(text):
        return
    yield from (match.span() for match in CONTACT.finditer(text))
    for lot in LOT.finditer(text):
        before = text[max(lot.start() - 50, 0) : lot.start()]
        district = DISTRICT.search(before)
        is_lot = re.search("丁目|番地", lot[0]) or district or before.endswith(("市", "区"))
        if is_lot and (CLAIMS_BEFORE.search(before) or CLAIMS_AFTER.match(text, lot.end())):
            yield lot.start() - len(district[0] if district else ""), lot.end()
