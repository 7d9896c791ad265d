"""What `pulje range --plot` draws."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from pulje._cards.names import NAMES
from pulje._cli._range_report import RangeReport, percent_held
from pulje._equity.grid import Grid

_HELD, _NOT_HELD = "#8fd19e", "0.93"
_BARS = ("#4a90c2", "#f0a04b")


def _draw_grid(axes: Axes, rows: Grid) -> None:
    """A cell is filled as far as its hand is held."""
    for y, row in enumerate(rows):
        for x, (hand, share) in enumerate(row):
            held = min(share or 0, 1)
            axes.add_patch(Rectangle((x + 0.02, y + 0.02), 0.96, 0.96, color=_NOT_HELD, linewidth=0))
            axes.add_patch(Rectangle((x + 0.02, y + 0.98), 0.96, -0.96 * held, color=_HELD, linewidth=0))
            label = hand if share is None or share == 1 else f"{hand}\n{percent_held(share)}%"
            ink = "black" if share else "0.6"
            axes.text(x + 0.5, y + 0.5, label, color=ink, ha="center", va="center", size=125 / len(rows))
    axes.set(xlim=(0, len(rows)), ylim=(len(rows), 0), aspect="equal")
    axes.set_axis_off()


def _draw_bars(axes: Axes, report: RangeReport) -> None:
    labels: list[str] = []
    headings = []
    for colour, (heading, shares) in zip(_BARS, report.bars().items(), strict=False):
        headings.append(len(labels))
        labels += [heading, *shares]
        bars = axes.barh(range(headings[-1] + 1, len(labels)), [*shares.values()], 0.7, color=colour)
        axes.bar_label(bars, [report.words.number(share, ".1%") for share in shares.values()], padding=4)
    axes.set_yticks(range(len(labels)), labels)
    for place in headings:
        axes.get_yticklabels()[place].set_fontweight("bold")
    axes.set(xticks=[], xlim=(0, 1.25 * max(report.shares.values())), ylim=(max(len(labels), 14), -0.5))
    axes.tick_params(length=0, labelsize=11)
    axes.set_frame_on(False)


def draw(report: RangeReport) -> Figure:
    widths = [7.6, 3.4] if report.shares else [7.6]
    figure = Figure(figsize=(12.6 if report.shares else 7.6, 8.2), dpi=120, layout="constrained")
    (panels,) = figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)
    _draw_grid(panels[0], report.grid)
    if report.shares:
        _draw_bars(panels[1], report)
    board = " ".join(NAMES[card] for card in report.board)
    title = report.words.say("equity.on", what=report.name, board=board) if board else report.name
    figure.suptitle(f"{fill(title, 70)}\n{' '.join(report.counts())}", parse_math=False)
    return figure
