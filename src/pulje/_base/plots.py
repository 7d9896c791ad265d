"""Every plot, from plain data. Each returns its Figure, and writes a file only if it gets a path."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from pulje._base.errors import OptionError, safe, short_repr, type_name
from pulje._base.files import check_destination, replace_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PlotPath: TypeAlias = str | os.PathLike[str] | None
Bars: TypeAlias = Mapping[str, Mapping[str, tuple[float, str]]]  # by heading and name: a share and its text

_ENDINGS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
NOT_HELD, _BARS = "#ededed", ("#4a90c2", "#f0a04b")
_MOST_POINTS = 5_000  # in a line; a picture has fewer pixels across


class DrawnAsGrid:
    """For a class whose `_grid()` gives a `HandGrid`."""

    __slots__ = ()
    _grid: Callable[..., Any]

    def grid(self, *, colour: bool = False) -> str:
        """The grid of starting hands as text, with colour codes if asked. Omaha raises `OptionError`."""
        return str(self._grid().text(colour))

    def plot(self, path: PlotPath = None, *, title: str = "") -> Figure:
        """Returns the grid as a matplotlib Figure, and saves it if given a .png, .svg, .pdf or .jpg path.

        Raises `OptionError` for another ending or Omaha, `ImportError` without matplotlib, and `OSError`.
        """
        return cast("Figure", self._grid().plot(path, title))


def check_plot(path: PlotPath) -> None:
    """Raises what plotting would, so that a command can fail before its work and not after."""
    if path is not None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"path must be a string or a path, not {type_name(path)}")
        folder, name = os.path.split(os.fsdecode(path))
        if os.path.splitext(name)[1].lower() not in _ENDINGS or "\0" in folder + name:
            endings = ", ".join(_ENDINGS)
            raise OptionError(f"a picture's name ends in one of {endings}; got {short_repr(name)}")
        check_destination(path)
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise ImportError("a picture needs matplotlib: pip install matplotlib", name="matplotlib") from error


def _new_figure(path: PlotPath, title: str, size: tuple[float, float]) -> Figure:
    if not isinstance(title, str):
        raise TypeError(f"title must be a string, not {type_name(title)}")
    check_plot(path)
    from textwrap import fill

    from matplotlib.figure import Figure  # it needs no display, and leaves pyplot's state alone

    figure = Figure(figsize=size, dpi=120, layout="constrained")
    title = "\n".join(fill(_drawable(line), 70) for line in title.splitlines())
    figure.suptitle(title, parse_math=False, usetex=False)
    return figure


def _drawable(text: str) -> str:
    """With an escape for each letter that the font would draw as an empty box."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties()))
    return "".join(c if font.get_char_index(ord(c)) else ascii(c)[1:-1] for c in safe(text))


def _saved(figure: Figure, path: PlotPath) -> Figure:
    if path is not None:
        picture = io.BytesIO()
        figure.savefig(picture, format=os.fsdecode(path).rpartition(".")[2].lower())
        replace_file(path, [picture.getvalue()])
    return figure


def _draw_bars(axes: Axes, bars: Bars) -> None:
    labels, place = [label for heading, shares in bars.items() for label in (heading, *shares)], 0
    axes.set_yticks(range(len(labels)), labels)
    for colour, shares in zip(_BARS, bars.values(), strict=False):
        axes.get_yticklabels()[place].set_fontweight("bold")
        widths, texts = zip(*shares.values(), strict=True)
        drawn = axes.barh(range(place + 1, place + 1 + len(shares)), widths, 0.7, color=colour)
        axes.bar_label(drawn, texts, padding=4)
        place += 1 + len(shares)
    axes.set(xticks=[], xmargin=0.25, ylim=(max(place, 14), -0.5), frame_on=False)
    axes.tick_params(length=0, labelsize=11)


def _draw_grid(axes: Axes, rows: Sequence[Sequence[Any]]) -> None:
    from matplotlib.collections import PolyCollection

    boxes, paints = [], []
    for y, row in enumerate(rows):
        for x, (hand, figure, fill, stripes, _) in enumerate(row):
            for colour, start, end, height in [(NOT_HELD, 0, 1, 1), *((*own[1:], fill) for own in stripes)]:
                left, right, top = x + 0.96 * start, x + 0.96 * end, y + 0.96 * (1 - height)
                boxes.append([(left, y + 0.96), (right, y + 0.96), (right, top), (left, top)])
                paints.append(colour)
            label, ink = f"{hand}\n{figure}".strip(), "black" if stripes else "0.6"
            axes.text(x + 0.48, y + 0.5, label, color=ink, ha="center", va="center", size=125 / len(rows))
    axes.add_collection(PolyCollection(boxes, facecolors=paints, linewidths=0))
    axes.set(xlim=(0, len(rows)), ylim=(len(rows), 0), aspect="equal", xticks=[], yticks=[], frame_on=False)


def plot_grid(
    path: PlotPath, title: str, rows: list[list[Any]], legend: list[tuple[str, str]], note: str, bars: Bars
) -> Figure:
    """From rows of the cells of `_ranges/grid.py`. `legend` has colours and their names."""
    figure = _new_figure(path, title, (12.6 if bars else 7.6, 8.2))
    from matplotlib.patches import Patch

    (panels,) = figure.subplots(1, 1 + bool(bars), width_ratios=[7.6, 3.4][: 1 + bool(bars)], squeeze=False)
    _draw_grid(panels[0], rows)
    panels[0].set_xlabel(note, color="0.4")
    if legend:
        keys = [Patch(color=colour, label=_drawable(name)) for colour, name in legend]
        figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    if bars:
        _draw_bars(panels[1], bars)
    return _saved(figure, path)


def plot_grids(path: PlotPath, title: str, by_heading: Mapping[str, list[list[Any]]]) -> Figure:
    """Several grids side by side."""
    across = 2 if len(by_heading) == 4 else min(len(by_heading), 3)
    down = -(-len(by_heading) // across)
    figure = _new_figure(path, title, (5.6 * across, 5.9 * down + 0.4))
    for place, (heading, rows) in enumerate(by_heading.items(), 1):
        axes = figure.add_subplot(down, across, place)
        _draw_grid(axes, rows)
        axes.set_title(_drawable(heading), parse_math=False, usetex=False, size=14)
    return _saved(figure, path)


def plot_curves(path: PlotPath, title: str, curves: Mapping[str, Any], across: str, up: str) -> Figure:
    """For each of two ranges, its combos from the weakest up, from the columns "equity" and "weight"."""
    figure = _new_figure(path, title, (9, 6.5))
    axes = figure.add_subplot(xlim=(0, 1), ylim=(-0.01, 1.01), xlabel=across, ylabel=up, axisbelow=True)
    for (name, curve), colour in zip(curves.items(), _BARS, strict=True):
        order = curve["equity"].argsort()
        edges = [0, *curve["weight"][order].cumsum()]
        axes.stairs(curve["equity"][order], edges, baseline=None, color=colour, linewidth=2, label=name)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:.0%}")
    axes.grid(color="0.9")
    figure.legend(loc="outside lower center", frameon=False)
    return _saved(figure, path)


def plot_winnings(path: PlotPath, title: str, panels: Mapping[str, tuple[str, Any, Any, Any]]) -> Figure:
    """By each panel's heading: the unit, and for each hand its result, that adjusted, and any showdown."""
    import numpy as np

    figure = _new_figure(path, title, (10, 1.6 + 4 * len(panels) ** 0.75))
    for place, (heading, (unit, net, ev, shown)) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(len(panels), 1, place)
        axes.set_title(_drawable(heading[:90]), pad=26, size=11, parse_math=False, usetex=False)
        points = np.unique(np.linspace(0, len(net), _MOST_POINTS).round().astype(np.int64))
        for label, amounts, colour, width in (  # the colours that trackers use
            ("Winnings", net, "#1a9641", 2.0),
            ("All-in adjusted", ev, "#f0a000", 1.4),
            ("With showdown", net * shown, "#2166c0", 1.1),
            ("Without showdown", net * ~shown, "#d7191c", 1.1),
        ):
            line = np.append(0, amounts.cumsum())[points]
            label = f"{label}: {round(line[-1], 2) + 0:+,.2f}".removesuffix(".00")
            axes.plot(points, line, color=colour, linewidth=width, label=label, zorder=5 + width)
        axes.axhline(0, color="0.3", linewidth=0.8)
        axes.grid(color="0.9")
        axes.set(xlim=(0, len(net)), xlabel="Hands")
        axes.set_ylabel(_drawable(unit[:60]), parse_math=False, usetex=False)
        axes.locator_params("x", integer=True, steps=[1, 2, 5, 10])
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,.12g}")
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False, fontsize=9)
    return _saved(figure, path)
