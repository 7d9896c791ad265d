"""HTML for notebooks. Text is escaped unless it is `Html`, and the page's own colours show through."""

from collections.abc import Iterable, Sequence
from html import escape

from pulje._base.errors import safe


class Html(str):
    """Text that is already HTML."""

    __slots__ = ()


def joined(parts: Iterable[object], between: str = "") -> Html:
    return Html(between.join(part if isinstance(part, Html) else escape(safe(str(part))) for part in parts))


def tag(name: str, *parts: object, style: str = "", title: str = "") -> Html:
    given = {"style": style, "title": title}
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in given.items() if value)
    return Html(f"<{name}{attributes}>{joined(parts)}</{name}>")


def block(*parts: object) -> Html:
    """The parts that are not empty, one under another. The classes keep MathJax from reading `$`."""
    lines = joined(tag("div", part, style="margin:4px 0") for part in parts if part)
    return Html(f'<div class="tex2jax_ignore mathjax_ignore">{lines}</div>')


def table(heading: Sequence[object], rows: Iterable[Sequence[object]], align: str = "") -> Html:
    """Columns are to the right where `align` has ">"."""

    def line(name: str, row: Sequence[object]) -> Html:
        sides = ("right" if side == ">" else "left" for side in align.ljust(len(row)))
        styles = (f"text-align:{side};padding:3px 10px;border-bottom:1px solid #8884" for side in sides)
        return tag("tr", *(tag(name, cell, style=style) for cell, style in zip(row, styles, strict=False)))

    head, body = tag("thead", line("th", heading)), tag("tbody", *(line("td", row) for row in rows))
    return tag("table", head, body, style="border-collapse:collapse;color:inherit;margin:0")


def cards(names: Iterable[object]) -> Html:
    """Cards, or their names such as "As", in a four-colour deck. Anything else is a card face down."""
    suits = {"c": ("♣", "#17752f"), "d": ("♦", "#1659c7"), "h": ("♥", "#cf1f25"), "s": ("♠", "#111")}
    shape = (
        "display:inline-block;width:2em;margin:1px;border:1px solid #999;border-radius:3px;text-align:center"
    )

    def card(name: str) -> Html:
        if name[1:] not in suits:
            return tag("b", "?", style=f"{shape};background:#66758c;color:#fff")
        symbol, ink = suits[name[1]]
        return tag("b", name[0], symbol, style=f"{shape};background:#fff;color:{ink}")

    return tag("span", *(card(str(name)) for name in names), style="white-space:nowrap")
