"""A hand's history in a notebook."""

from collections.abc import Iterable

from pulje._base.markup import Html, block, cards, joined, tag
from pulje._play.wording import card_text
from pulje._words import language
from pulje.history._hand import ParsedHand
from pulje.history._narration import Narration
from pulje.history._verdicts import Verdict


def history_html(hand: ParsedHand, found: Verdict) -> Html:
    def marked(held: Iterable[object]) -> str:
        return f"\0{card_text(held)}\0"  # the narration escapes that character in names and remarks

    def drawn(line: str) -> Html:
        texts = line.lstrip().split("\0")
        parts = joined(cards(text.split()) if place % 2 else text for place, text in enumerate(texts))
        return tag("div", parts, style="margin-left:1.5em" if line[:1] == " " else "font-weight:bold")

    lines = Narration(hand, language("en"), marked).lines(found)
    return block(joined(map(drawn, lines)), "" if found.status == "ok" else tag("i", found))
