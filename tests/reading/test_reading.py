"""Requests from JSON and from text, and text from bytes."""

import json
import tracemalloc

import pytest

import bestmove
from bestmove.batch import rows
from bestmove.games.requests import SearchRequest
from bestmove.reading.text import decode_text
from bestmove.reading.validation import convert, decode
from bestmove.trees.requests import TreeRequest


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (SearchRequest, '{"depth":2.0,"moves":[4.0],"options":{"width":5.0},"multipv":3.0}'),
        (TreeRequest, '{"random":{"depth":2.0,"branching":[2.0,3.0],"min":-1.0},"nodes":9.0}'),
    ],
)
def test_a_whole_number_may_have_a_point(kind, text):
    plain = repr(decode(text.replace(".0", "").encode(), kind))
    assert repr(decode(text.encode(), kind)) == repr(convert(json.loads(text), kind)) == plain


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ('{"depth":2.5}', '"depth" must be a whole number from 1 to 250, not a decimal number.'),
        ('{"nodes":0}', '"nodes" must be a whole number of at least 1.'),
        ('{"time_ms":"5"}', '"time_ms" must be a number above 0, not text.'),
        ('{"position":3}', '"position" must be text or a list, not a number.'),
        ('{"options":{"k":"a"}}', 'Each value in "options" must be a whole number, not text.'),
        ('{"solve":null}', '"solve" must be true or false, not null.'),
        ("[]", "The request must be an object with named fields, not a list."),
    ],
)
def test_a_message_says_what_is_allowed(text, detail):
    with pytest.raises(bestmove.InvalidRequestError) as raised:
        decode(text.encode(), SearchRequest)
    assert raised.value.detail == detail


@pytest.mark.parametrize(
    ("start", "item", "end", "code"),
    [
        ('"game":"chess","position":[', "[],", "[]]", "too_large"),
        ('"game":"chess","moves":[', '"e4",', '1],"moves":7', "invalid_request"),
        ('"leaves":[1],"branching":[', "1000,", "1]", "too_large"),
        ('"random":{"branching":[', "1000,", "1]}", "too_large"),
        ('"tree":1,', '"k#":1,', '"depth":1', "unknown_field"),
    ],
)
def test_a_long_list_is_refused_before_it_is_decoded(start, item, end, code):
    items = "".join(item.replace("#", str(n)) for n in range(400_000))
    text = f'{{"id":"kept",{start}{items}{end}}}'.encode()
    tracemalloc.start()
    row = rows.parse(text, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (row.id, row.request.code) == ("kept", code)
    assert peak < 3 * len(text)


def test_text_becomes_fields_in_one_way():
    typed = {"solve": " Y ", "compare": "off", "nodes": "1,000,000", "time_ms": "1,5"}
    typed |= {"options[width]": "6", "options.height": "5.0", "moves": '["4", 5]', "multipv": "ALL"}
    assert convert(typed, SearchRequest, from_text=True) == SearchRequest(
        solve=True,
        nodes=10**6,
        time_ms=1.5,
        options={"width": 6, "height": 5},
        moves=["4", 5],
        multipv="all",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["7", "[1,\xa02]", "€5 ½-½ –3", "A\n\x1b B: 3\x1a", "Müller;“x”"])
def test_short_and_odd_text_is_read_in_each_documented_encoding(encoding, text):
    assert decode_text(text.encode(encoding)) == text


def test_a_control_character_is_shown_by_its_code():
    with pytest.raises(bestmove.IllegalMoveError, match=r"e<U\+0000>4<U\+001B>"):
        bestmove.position("chess", moves=["e\x004\x1b"])
