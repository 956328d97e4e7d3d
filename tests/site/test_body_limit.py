"""A body past the limit is refused before it is sent, let alone read."""

from http.client import HTTPConnection

import pytest

from config.runtime.body_limit import FORM_BYTES
from config.runtime.server.close_codes import MESSAGE_TOO_LONG
from tests.support.visitors import Visitor


def begin(site, path, **headers):
    link = HTTPConnection(site.removeprefix("http://"), timeout=10)
    link.putrequest("POST", path)
    for name, value in {"Content_Type": "application/x-www-form-urlencoded", **headers}.items():
        link.putheader(name.replace("_", "-"), value)
    link.endheaders()
    return link


@pytest.mark.parametrize(
    ("path", "size", "words"),
    [
        ("/new/", 7_000_000, "far more text"),
        ("/import/", 100_000_000, "up to 5 MB"),
        ("/nowhere/", FORM_BYTES + 1, "far more text"),
    ],
)
def test_the_stated_length_is_enough_to_refuse(path, size, words, site):
    answer = begin(site, path, Content_Length=size, Expect="100-continue").getresponse()
    assert (answer.status, words in answer.read().decode()) == (413, True)


def test_a_body_with_no_stated_length_is_refused_as_it_passes_the_limit(site):
    link = begin(site, "/new/", Transfer_Encoding="chunked", HX_Request="true")
    for _ in range(11):
        link.send(b"%x\r\n%s\r\n" % (FORM_BYTES // 10, b"x" * (FORM_BYTES // 10)))
    answer = link.getresponse()
    assert (answer.status, answer.read().startswith(b"That is far more text")) == (413, True)


def test_someone_who_sends_it_all_still_gets_the_answer(site):
    link = begin(site, "/new/", Content_Length=20_000_000)
    link.send(bytes(20_000_000))
    assert link.getresponse().status == 413


def test_a_large_record_gets_as_far_as_its_form(site):
    assert Visitor(site).post("/import/", nickname="Jo", text="x" * 2 * FORM_BYTES) == "/import/"


def test_a_message_that_inflates_past_the_limit_is_not_read_in_part(open_socket, robo):
    bot = open_socket(robo, compression="deflate")
    bot.socket.send("x" * 5000)
    assert bot.wait_until_closed() == MESSAGE_TOO_LONG
