from pulje._cards.card import DECK as DECK
from pulje._play.engine.terms import EVENTS as EVENTS

__pyx_capi__: dict[str, object]
