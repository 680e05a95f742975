"""The SalienceGraph: how a meeting's terms rise and fall, one lane for each so that no line hides another."""

import io
import re
import warnings
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import FuncFormatter, MaxNLocator, MultipleLocator
from numpy.typing import NDArray

from townvoice.clock import timestamp
from townvoice.errors import TownVoiceError
from townvoice.salience.result import Salience

POINTS = 300
MOST_LANES = 400
TALLEST = 1.5  # lanes that the highest peak fills
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#a8518a", "#b87e00")
TICKS = (1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400)  # seconds
JAPANESE_FONTS = (
    "Noto Sans CJK JP", "Noto Sans JP", "Noto Serif CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo",
    "MS Gothic", "IPAexGothic", "IPAGothic", "IPAPGothic", "TakaoGothic", "VL Gothic", "WenQuanYi Zen Hei",
)  # fmt: skip
UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")


class Panel(NamedTuple):
    title: str
    salience: Salience
    terms: Sequence[str]

    @property
    def height(self) -> float:
        """The panel's height in inches."""
        return 1.4 + 0.42 * len(self.terms)


def fonts(has_japanese: bool, format: str) -> list[str]:
    """Return the fonts to draw with.

    A PNG of Japanese needs one here, while an SVG leaves it to the viewer.
    """
    installed = {font.name for font in font_manager.fontManager.ttflist}
    japanese = [name for name in JAPANESE_FONTS if name in installed]
    if has_japanese and format == "png" and not japanese:
        raise TownVoiceError(
            "A PNG of Japanese terms needs a Japanese font, and none was found. Use --format svg, or install "
            f"Noto Sans CJK JP and delete the font list in {matplotlib.get_cachedir()}."
        )
    return ["DejaVu Sans", *japanese[:1], "sans-serif"]


def positions(salience: Salience, axes: Axes) -> list[float]:
    """Label the x axis, and return each point's place on it: by the clock if possible, else by sentence."""
    times, starts = salience.sentence_table["start_time"], salience.bin_starts(POINTS)
    points = times[starts]
    if len(points) > 1 and points[-1] > points[0] and (np.diff(points) > -60).all():
        length = points[-1] - points[0]
        step = next((step for step in TICKS if length / step <= 10), length / 10)
        axes.xaxis.set_major_locator(MultipleLocator(step))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda seconds, _: timestamp(seconds)))
        axes.set_xlabel("Time")
        return list(np.maximum.accumulate(points))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Sentence")
    return [start + 1 for start in starts]


def mark_items(salience: Salience, axes: Axes, places: NDArray[np.float64]) -> None:
    """Shade every other item of the meeting or, where its items are not known, rule a grid."""
    if len(salience.chapters) < 2:
        axes.grid(axis="x", color="#e4e4e4")
        axes.set_axisbelow(True)
    edges = [*np.interp(salience.chapters["first"], salience.bin_starts(POINTS), places), places[-1]]
    for left, right in list(pairwise(edges))[1::2]:
        axes.axvspan(left, right, color="#f0f0f0", linewidth=0, zorder=0)


def draw_panel(figure: SubFigure, panel: Panel) -> None:
    """Draw one meeting's lanes, on one scale, in the order in which their terms peak."""
    lanes = [
        (UNPRINTABLE.sub("", term), np.array(panel.salience.series(term, POINTS))) for term in panel.terms
    ]
    lanes.sort(key=lambda lane: int(lane[1].argmax()))
    full = max(float(series.max()) for _, series in lanes) / TALLEST or 1
    widest = max(len(term) * (1 if term.isascii() else 1.7) for term in panel.terms)
    left, inch = min(0.035 + 0.0063 * widest, 0.4), 1 / panel.height
    axes = figure.add_axes((left, 0.6 * inch, 0.97 - left, 1 - 1.3 * inch))
    across = places = np.array(positions(panel.salience, axes))
    # No line across a recess.
    steps = np.diff(across, prepend=across[0])
    across = np.where(steps > max(8 * np.median(steps), 300), np.nan, across)
    for lane, (_, series) in enumerate(lanes):
        colour, top = COLOURS[lane % len(COLOURS)], series / full - lane
        axes.fill_between(across, -lane, top, color=colour, alpha=0.35, linewidth=0)
        axes.plot(across, top, color=colour, linewidth=1)
    axes.set_yticks(0.15 - np.arange(len(lanes)), [term for term, _ in lanes])
    axes.set_ylim(0.9 - len(lanes), TALLEST + 0.05)
    axes.margins(x=0)
    axes.tick_params(axis="y", length=0)
    mark_items(panel.salience, axes, places)
    axes.spines[["top", "left", "right"]].set_visible(False)
    scale = f"Chance that the next sentence refers to the term. Lanes are {full:.0%} apart."
    scale += " The shading changes with each item." if len(panel.salience.chapters) > 1 else ""
    figure.text(left, 1 - 0.3 * inch, UNPRINTABLE.sub("", panel.title), size=13)
    figure.text(left, 1 - 0.55 * inch, scale, color="#555555")


def draw(panels: Sequence[Panel], format: str = "svg") -> bytes:
    """Return a chart as "svg" or "png", with a panel for each meeting that has terms to show."""
    panels = [panel for panel in panels if panel.terms and panel.salience.bin_starts()]
    if not panels:
        raise TownVoiceError(
            "There is nothing to draw: no topic is named. Try a longer transcript, or --term."
        )
    if sum(len(panel.terms) for panel in panels) > MOST_LANES:
        raise TownVoiceError(f"A chart holds {MOST_LANES} terms in all. Use --meeting, or a smaller --top.")
    style: Any = {
        "font.family": fonts(any(panel.salience.language == "ja" for panel in panels), format),
        "svg.fonttype": "none",
        "svg.hashsalt": "townvoice",
        "text.parse_math": False,
    }
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        heights = [panel.height for panel in panels]
        figure = Figure(figsize=(12, sum(heights)))
        grid = figure.add_gridspec(len(panels), height_ratios=heights)
        for row, panel in enumerate(panels):
            draw_panel(figure.add_subfigure(grid[row]), panel)
        image = io.BytesIO()
        title = UNPRINTABLE.sub("", f"Main terms of {', '.join(panel.title for panel in panels)}")
        undated = {"Date": None} if format == "svg" else {}
        figure.savefig(image, format=format, dpi=130, metadata={"Title": title, **undated})
    return image.getvalue()
