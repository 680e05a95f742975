"""Template tags for every app's pages: `{% load site %}`."""

from django import template
from django.conf import settings
from django.template.context import Context
from django.urls import reverse
from django.utils.html import format_html

from townvoice import clock, sources
from townvoice.agenda import Tally
from townvoice.library.store.towns import town_slug
from townvoice.topics import Finding
from townvoice.web import quotes, recap, wording
from townvoice.web.rises import search_for
from townvoice.web.trends import Trend

COLUMN_FILL = 0.7  # of a period's width

register = template.Library()
register.filter("slug", town_slug)
for function in (
    clock.timestamp,
    quotes.has_further_point,
    quotes.if_brief,
    quotes.side_quote,
    quotes.side_quote_verified,
    quotes.took_a_side,
    quotes.with_cuts,
    recap.sample,
    sources.is_web_url,
    wording.claims_verified,
    wording.heading,
    wording.headline,
    wording.item_words,
    wording.nameless_heading,
    wording.outcome,
    wording.period,
    wording.side,
    wording.sides_in_words,
    wording.speaker_label,
    wording.who,
):
    register.filter(function.__name__, function)


@register.simple_tag
def setting(name: str) -> object:
    return getattr(settings, name)


@register.simple_tag(takes_context=True)
def nav_link(context: Context, name: str, label: str) -> str:
    """Return a link for the masthead, marked as current when the reader is in its part of the site."""
    url, request = reverse(name), context.get("request")
    if request and request.path.startswith(url):
        return format_html('<a href="{}" aria-current="true">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.filter
def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


@register.filter
def duration(seconds: float | None) -> str:
    if not seconds:
        return ""
    if seconds < 59.5:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


@register.inclusion_tag("web/parts/trend.html")
def trend_chart(trend: Trend, among: list[Trend], town: str = "") -> dict[str, object]:
    """Lay out a topic's column for each period, on a scale that all the trends in `among` share."""
    top = max(column.share for other in among for column in other.columns) or 1
    step = 100 / (len(trend.columns) - 1 + COLUMN_FILL)
    width = step * COLUMN_FILL
    places = [
        {
            "x": f"{at * step:.2f}",
            "end": f"{at * step + width:.2f}",
            "y": f"{100 - 100 * column.share / top:.1f}",
        }
        for at, column in enumerate(trend.columns)
    ]
    columns = list(zip(trend.columns, places, strict=True))
    return {"trend": trend, "columns": columns, "width": f"{width:.2f}", "town": town}


@register.inclusion_tag("web/parts/tally.html")
def tally_bar(sides: Tally) -> dict[str, object]:
    """Lay out how many people took each side, as a bar and in words."""
    parts, before = [], 0
    for side, people in wording.people_by_side(sides).items():
        left, width = (f"{100 * count / sides.people:.1f}" for count in (before, people))
        parts.append(
            {"side": side, "name": wording.SIDES[side], "people": people, "left": left, "width": width}
        )
        before += people
    return {"parts": parts, "people": sides.people}


@register.simple_tag
def rise_link(finding: Finding) -> str:
    """Return the address of the search that lists the remarks of a rise."""
    return reverse("web:search", query=search_for(finding))
