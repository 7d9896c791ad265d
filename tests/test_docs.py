"""Runs the examples in the README and the manual."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest
from support import GAME_NAMES, run_python

import pulje

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("page", pages_with("python"))
def test_programs_run(page, tmp_path):
    for program in blocks(page, "python"):
        for package in re.findall(r"^import (numba|duckdb|pandas|polars)", program, re.M):
            pytest.importorskip(package)  # it has no build for the newest Python
        (tmp_path / "example.py").write_text(program, encoding="utf-8")
        result = run_python("example.py", cwd=tmp_path)
        assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_they_show(page, tmp_path):
    """`$ cat FILE` shows a file, and here creates it."""
    if page.name == "database.md":
        pytest.importorskip("duckdb")
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, shown = example.split("\n", 1)
        program, *arguments = shlex.split(command)
        if program == "cat":
            (tmp_path / arguments[0]).write_text(shown, encoding="utf-8")
            continue
        assert program == "pulje"
        result = run_python("-X", "utf8", "-m", "pulje", *arguments, cwd=tmp_path)
        printed = result.stdout + result.stderr
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{command}\n{printed}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_examples_in_the_table_of_games():
    page = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \|.*\| `(\w+)`(?: on `(\w+)`)? \| (.*) \|$", page, re.M)
    assert [row[0] for row in rows] == GAME_NAMES
    for name, hole, board, words in rows:
        game = pulje.game(name)
        calls = [game.rank, game.rank_low] if game.has_low else [game.rank]
        assert "; ".join(call(hole, board).describe() for call in calls) == words


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_lead_to_pages_and_headings():
    for page in PAGES:
        for link, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / link if link else page
            assert target.is_file(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {link}#{anchor}"


@pytest.mark.parametrize(
    "module",
    ["pulje", "pulje.bots", "pulje.native", "pulje.solver", "pulje.env", "pulje.room", "pulje.history"],
)
def test_the_index_has_every_public_name(module):
    listed = re.findall(r"`(?:pulje\.)?(\w+)`", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"))
    assert set(import_module(module).__all__) - set(listed) == set()
