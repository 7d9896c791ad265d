import io
import os

import pytest

from pulje import OptionError
from pulje._base import decoding
from pulje._base.decoding import text_blocks

TEXT = "As Ks Qs Js Ts\n" * 3 + "klør es, spar knægt\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_ending(encoding, ending):
    file = io.BytesIO(TEXT.replace("\n", ending).encode(encoding))
    assert "".join(text_blocks(file)) == TEXT
    assert not file.closed


def test_utf_8_that_first_shows_past_the_sample(monkeypatch):
    monkeypatch.setattr(decoding, "SAMPLE", 30)
    assert "".join(text_blocks(io.BytesIO(TEXT.encode()))) == TEXT


def test_bytes_that_do_not_decode_are_named_by_their_place(monkeypatch):
    monkeypatch.setattr(decoding, "SAMPLE", 30)
    with pytest.raises(OptionError, match="line 4, byte 48, is not utf-8"):
        list(text_blocks(io.BytesIO(TEXT.encode("cp1252"))))


def test_a_pipe_is_answered_as_it_goes():
    source, sink = os.pipe()
    with open(source, "rb") as pipe, open(sink, "wb", buffering=0) as writer:
        blocks = text_blocks(pipe)
        for sent, whole in ((b"one\ntwo\nthr", "one\ntwo\n"), (b"ee\n", "three\n")):
            writer.write(sent)
            assert next(blocks) == whole


def test_a_stray_byte_does_not_overrule_a_byte_order_mark():
    with pytest.raises(OptionError, match="line 2, byte 12, is not utf-8"):
        list(text_blocks(io.BytesIO(b"\xef\xbb\xbfcard\nAs,\xf8\n")))
