import io
import os

import pytest

from pulje import OptionError
from pulje._base import decoding
from pulje._base.decoding import DAMAGED, check_encoding, detect, text_blocks
from pulje._base.files import peekable

TEXT = "As Ks Qs Js Ts\n" * 3 + "klør es, spar knægt\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]


def blocks_of(file, encoding=None):
    stream = peekable(file)
    return text_blocks(stream, encoding or detect(stream)["encoding"])


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("padding", ["", "\0" * 4096])
def test_every_encoding(encoding, padding):
    file = io.BytesIO((TEXT + padding).encode(encoding))
    assert "".join(blocks_of(file)) == TEXT + padding
    assert not file.closed


def test_utf_8_that_first_shows_past_the_sample(monkeypatch):
    monkeypatch.setattr(decoding, "SAMPLE", 30)
    assert "".join(blocks_of(io.BytesIO(TEXT.encode()))) == TEXT


@pytest.mark.parametrize(
    "text", ["", "Poker Hand #RC1: Hold'em No Limit ($0.02/$0.05)\nSeat 1: 3c9a3cef\n", "x = 1"]
)
def test_ascii_may_go_on_as_utf_8(text):
    assert detect(peekable(io.BytesIO(text.encode())))["encoding"] == "utf-8"


def test_bytes_that_do_not_decode_are_marked(monkeypatch):
    monkeypatch.setattr(decoding, "SAMPLE", 30)
    assert "".join(blocks_of(io.BytesIO(TEXT.encode("cp1252")))).endswith(
        f"kl{DAMAGED}r es, spar kn{DAMAGED}gt\n"
    )
    assert "".join(blocks_of(io.BytesIO(TEXT.encode("utf-16")[:-1]))) == TEXT[:-1] + DAMAGED


def test_names_of_another_code_page_stay_apart():
    assert len({"".join(blocks_of(io.BytesIO(bytes([byte])), "cp1252")) for byte in range(256)}) == 256


def test_a_pipe_is_answered_as_it_goes():
    source, sink = os.pipe()
    with open(source, "rb") as pipe, open(sink, "wb", buffering=0) as writer:
        writer.write(b"one\ntwo\n")
        blocks = blocks_of(pipe)
        assert next(blocks) == "one\ntwo\n"
        writer.write(b"three\n")
        assert next(blocks) == "three\n"


@pytest.mark.parametrize("name", ["klingon", "hex", "", "a\0"])
def test_an_unknown_encoding(name):
    with pytest.raises(OptionError, match="there is no encoding"):
        check_encoding(name)
