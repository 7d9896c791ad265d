"""The standard tools tell the truth about every public name."""

import dataclasses
import enum
import inspect
import pydoc
import re

import pytest
from support import run_python

import pulje

MODULES = [pulje, *filter(inspect.ismodule, (getattr(pulje, name) for name in pulje.__all__))]
PUBLIC = {f"{module.__name__}.{name}": getattr(module, name) for module in MODULES for name in module.__all__}
CLASSES = {name: value for name, value in PUBLIC.items() if isinstance(value, type)}
CALLS = {name: value for name, value in PUBLIC.items() if callable(value) and name not in CLASSES}


def own_members(kind):
    """The public methods and properties that pulje's own classes give it."""
    fields = getattr(kind, "__dataclass_fields__", {})
    return {
        name: value
        for base in reversed(kind.__mro__)
        if base.__module__.startswith("pulje")
        for name, value in vars(base).items()
        if name[0] != "_"
        and name not in fields
        and (inspect.isroutine(value) or inspect.isdatadescriptor(value))
    }


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_dir_lists_the_public_names(module):
    assert module.__doc__
    assert set(module.__all__) <= set(dir(module))


@pytest.mark.parametrize("name", CALLS)
def test_a_call_has_a_signature_and_says_what_it_raises(name):
    assert inspect.signature(CALLS[name]) is not None
    assert re.search("[Rr]aises", CALLS[name].__doc__) or (
        name.startswith("pulje.reference") and CALLS[name].__doc__
    )


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_and_its_members_have_docstrings(name):
    kind = CLASSES[name]
    assert kind.__doc__
    assert not kind.__doc__.startswith(f"{kind.__name__}("), "a dataclass makes this up"
    assert "._" not in kind.__module__
    if not name.startswith("pulje.reference"):
        members = own_members(kind)
        assert [member for member in members if not getattr(kind, member).__doc__] == []
        page = pydoc.render_doc(kind, renderer=pydoc.plaintext)
        assert [member for member in members if member not in page] == []


@pytest.mark.parametrize("name", CLASSES)
def test_signatures_name_their_arguments(name):
    kind = CLASSES[name]
    calls = [getattr(kind, member) for member, value in own_members(kind).items() if inspect.isroutine(value)]
    if not issubclass(kind, Exception | enum.Enum):
        calls.append(kind)
    for call in calls:
        assert not {"args", "kwargs"} & set(inspect.signature(call).parameters), call


def test_rules_are_an_ordinary_dataclass():
    assert dataclasses.replace(pulje.Rules(), blinds=(25, 50)) == pulje.Rules(blinds=(25, 50))


PROGRAM = """
import pulje
from pulje import room

rules = pulje.Rules(betting="no-limit")
pulje.Rules(betting="nolimit")  # wrong
table = room.Table(rules)
table.act("Ida", "raise_to", 30)
table.act("Ida", "fodl")  # wrong
play = pulje.Play(rules, [100, 100])
play.act("fold")
play.act("fodl")  # wrong
play.legal_actions[0] == "fold"  # with `in`, mypy takes a literal for any string
play.legal_actions[0] == "fodl"  # wrong
"""


@pytest.mark.exhaustive
def test_mypy_catches_a_misspelt_name(tmp_path):
    pytest.importorskip("mypy")
    report = run_python("-m", "mypy", "--strict", "-c", PROGRAM, cwd=tmp_path).stdout
    wrong = [number for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")]
    assert [int(line) for line in re.findall(r"^<string>:(\d+): error", report, re.M)] == wrong, report
