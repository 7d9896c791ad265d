"""The words for cards, hands, pots and a hand's story, as one table a language.

Errors, verdicts' reasons and a play's text are in English, and stand where they arise.

To add a language, copy `en.py` to a module named by its code, translate it, and list it in
`_TABLES`. The notation then reads its card words too.

To add a phrase, put the same key in the `phrases` of every table, under a prefix for its subject
("pot.split"), and say it with `language(lang).say("pot.split", seats=...)`. A phrase is a
`str.format` template; make it a whole clause, since word order differs between languages. A test
checks that all tables have the same keys and fields.
"""

from pulje._base.arguments import choice
from pulje._words import da, en
from pulje._words.table import Language

_TABLES = {"en": en.TABLE, "da": da.TABLE}
LANGUAGES = tuple(_TABLES)


def language(lang: object) -> Language:
    return _TABLES[choice(lang, "language", LANGUAGES)]


def every_language() -> list[Language]:
    return list(_TABLES.values())
