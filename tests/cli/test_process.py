"""The command as a process: its streams, its terminal and its signals."""

import json
import os
import shlex
import signal
import subprocess
import sys
from importlib import import_module
from subprocess import PIPE

import pytest
from support import run_python

import pulje
from pulje._cli import COMMANDS

PULJE = [sys.executable, "-m", "pulje"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def run(*arguments, **options):
    return run_python("-X", "utf8", "-m", "pulje", *arguments, **options)


def test_version():
    result = run("--version")
    assert (result.returncode, result.stdout) == (0, f"pulje {pulje.__version__}\n")


def test_help_lists_every_command(command):
    status, out, _ = command("--help")
    assert status == 0
    assert [name for name in [*COMMANDS, "examples:"] if name not in out] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example(command, name):
    assert f"examples:\n  pulje {name} " in command(name, "--help").out
    assert command("help", name) == command(name, "--help")


@pytest.mark.parametrize("name", ["rank", "compare"])
def test_the_examples_in_the_help_run(command, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hands.csv").write_text("AsKsQsJsTs")
    for example in import_module(f"pulje._cli.{name}").EXAMPLES.strip().splitlines():
        assert command(*shlex.split(example)[1:])[::2] == (0, "")


@pytest.mark.parametrize(
    "arguments", [[], ["deal"], ["--json", "rank"], ["rank", "--\x1b[2J"], ["rank", "As\x1b"]]
)
def test_bad_usage_gets_status_2_and_no_traceback(arguments):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert "pulje" in result.stderr
    assert "Traceback" not in result.stderr
    assert "\x1b" not in result.stderr


def test_standard_input():
    result = run("rank", "--json", "--file", "-", input="A♠ K♠ Q♠ J♠ 10♠\nAs\n")
    assert (result.returncode, json.loads(result.stdout)["rank"]) == (2, 7462)
    assert result.stderr == "pulje: standard input, line 2: a hand has 5 to 7 cards, got 1\n"


def test_an_output_encoding_that_lacks_the_letters():
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    result = run("rank", "A♠K♥9♦5♣3♣", "--lang", "da", env=ascii_only)
    assert (result.returncode, result.stdout.splitlines()[0]) == (0, "H\\xf8jeste kort, es")
    result = run("rank", "A♠K♥9♦5♣3♣", "--lang", "da", "--json", env=ascii_only)
    assert json.loads(result.stdout)["description"] == "Højeste kort, es"


def test_a_command_loads_only_itself():
    program = "import sys, pulje._cli; pulje._cli.main(['rank', 'AsKsQsJsTs']); print(*sys.modules)"
    loaded = set(run_python("-c", program).stdout.split())
    assert "pulje._cli.rank" in loaded
    assert not loaded & {"numpy", "json", "pulje._cli.compare", "pulje._cli._rank_file"}


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "hands").write_text("AsKsQsJsTs\n" * 100_000)
    with subprocess.Popen(
        [*PULJE, "rank", "--file", tmp_path / "hands"], stdout=PIPE, stderr=PIPE
    ) as process:
        assert process.stdout.readline().rstrip() == b"1\t7462\tRoyal flush"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
def test_a_pipe_is_answered_as_it_goes_and_ctrl_c_ends_it_quietly():
    with subprocess.Popen(
        [*PULJE, "rank", "--file", "-"],
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        process.stdin.write(b"AsKsQsJsTs\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"1\t7462\tRoyal flush\n"
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_reported_once():
    with open("/dev/full", "w") as full:
        result = run("rank", "AsKsQsJsTs", capture_output=False, stdout=full, stderr=PIPE)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def on_a_terminal(**settings):
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment = {**inherited, "TERM": "xterm", "PYTHONIOENCODING": "utf-8", **settings}
    ours, theirs = os.openpty()
    try:
        subprocess.run([*PULJE, "rank", "AsKh9d5c3c"], stdout=theirs, env=environment, check=True, timeout=60)
        shown = b""
        while b"7462" not in shown:
            shown += os.read(ours, 4096)
        return shown.decode()
    finally:
        os.close(ours)
        os.close(theirs)


@posix_only
def test_colour_and_symbols_are_for_terminals():
    assert "A♠ \x1b[31mK♥\x1b[0m" in on_a_terminal()
    for plain in (on_a_terminal(NO_COLOR="1"), on_a_terminal(TERM="dumb")):
        assert "A♠ K♥ 9♦ 5♣ 3♣" in plain
        assert "\x1b" not in plain
    assert "As Kh 9d 5c 3c" in on_a_terminal(NO_COLOR="1", PYTHONIOENCODING="cp1252")
    assert "\x1b" not in run("rank", "AsKh9d5c3c").stdout
