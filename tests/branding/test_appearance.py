"""A site's own logo, colour and welcome text, from the admin's form to where they show."""

import re
from email import message_from_bytes
from email.policy import default
from unittest.mock import Mock

import pytest
from django.core import mail
from django.core.cache import cache
from django.db import OperationalError
from django.test import Client

from accounts.models import SiteSwitches, User
from config.runtime.body_limit import FORM_BYTES, limit_for
from games.branding import look
from games.branding.models import Appearance, Picture
from games.rooms.services import listing, snapshot
from tests.support.branding import PAGE, crest, encoded, upload
from tests.support.cast import PASSWORD, lobby


def own_files(page):
    return set(re.findall(r"/branding/\w+/\w+\.(?:css|png)", page.text))


def test_a_site_without_one_loads_nothing_for_it(db, client):
    for path in ("/", "/offline/", "/service-worker.js", "/manifest.webmanifest"):
        assert own_files(client.get(path)) == set()
    assert "Two quick card games" in client.get("/").text


def test_it_is_on_every_kind_of_page(branded, mina, client_of, admin_client, client):
    cache.clear()
    pages = [client.get(path) for path in ("/", "/tv/", "/accounts/login/", "/no/", "/offline/")]
    pages += [client_of(mina).get(lobby("boyo", mina).get_absolute_url())]
    pages += [admin_client.get("/admin/"), client.get("/service-worker.js")]
    for page in pages:
        assert {look.current().stylesheet, look.current().icons.favicon} <= own_files(page)
    assert look.current().logo in client.get(look.current().stylesheet).text
    assert own_files(client.get("/offline/")) <= own_files(client.get("/service-worker.js"))
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert [each["src"] for each in icons] == list(look.current().icons[1:])


def test_a_links_preview_has_it(branded, mina, client):
    door = client.get(lobby("boyo", mina).get_absolute_url()).text
    assert f'"og:image" content="http://testserver{look.current().icons.large}"' in door
    assert '"og:description" content="Hello &lt;b&gt;all&lt;/b&gt;"' in door


def test_an_error_page_has_it_without_the_database(
    branded, monkeypatch, django_assert_num_queries, client
):
    client.get(look.current().logo)
    monkeypatch.setattr(listing, "public_rooms", Mock(side_effect=OperationalError))
    with django_assert_num_queries(0):
        page = Client(raise_request_exception=False).get("/")
        assert look.current().stylesheet in own_files(page)
        assert client.get(look.current().stylesheet).status_code == 200
        assert client.get(look.current().logo).status_code == 200


def test_files_are_cached_for_good_and_old_addresses_still_answer(branded, save, otto, client_of):
    otto.sanctions.create(kind="ban", reason="Out.")
    client, old = client_of(otto), look.current()
    for path in (old.stylesheet, old.logo):
        answer = client.get(path)
        assert "immutable" in answer["Cache-Control"]
        assert "Cookie" not in answer.get("Vary", "")
    save(logo=upload(encoded(crest("white"))))
    new = look.current()
    for before, now in ((old.stylesheet, new.stylesheet), (old.logo, new.logo)):
        assert client.get(before).content == client.get(now).content
        assert client.get(before)["Cache-Control"] == "no-cache"
    save(**{"logo-clear": "on"})
    assert client.get(new.icons.small).url == "/static/icons/app-192.png"
    assert (look.current(), Picture.objects.count()) == (look.Look(), 0)


def test_saving_keeps_the_logo_leaves_rooms_alone_and_is_logged(branded, save, mina, admin_client):
    room, logo = lobby("boyo", mina), look.current().logo
    before = snapshot.read(room.pk)[0]
    save(accent="F00", welcome="Hello <b>all</b>")
    assert (look.current().accent, look.current().logo) == ("#ff0000", logo)
    assert snapshot.read(room.pk)[0] == before
    log = admin_client.get("/admin/accounts/moderatoraction/").text
    assert "Changed Accent colour: “#ff0000”." in log
    assert "Logo: “crest.png”" in log


def test_a_refused_upload_loses_no_other_field(branded, save):
    before = look.current()
    page = save(logo=upload(b"<svg/>", "a.svg"), accent="teal", welcome="Typed at length").text
    assert all(each in page for each in ("An SVG", 'value="teal"', "Typed at length"))
    assert "Choose it again" in save(logo=upload(), accent="bleu").text
    assert look.refresh() == before


def test_only_its_own_page_takes_a_large_body():
    assert limit_for(PAGE) > 5 * 1024 * 1024
    assert limit_for("/admin/accounts/siteswitches/1/change/") == FORM_BYTES


@pytest.mark.parametrize("more", ["", "\r\n\r\nAnd more."])
def test_the_welcome_stays_text(more, save, client):
    save(welcome=f"<script>a</script> javascript:a() https://example.org/{more}")
    home = client.get("/").text
    assert "&lt;script&gt;a&lt;/script&gt; javascript:a() " in home
    assert '<a href="https://example.org/" rel="nofollow">' in home
    assert ("<p>And more.</p>" in home) == ("Read on" in home) == bool(more)


def test_mail_has_the_logo_name_and_colour(branded, client, settings, run_tasks):
    settings.EMAIL_ENABLED = True
    SiteSwitches(pk=1, name="Ann & <Bo>").save()
    User.objects.create_user("pia.example.com", "pia@example.com", PASSWORD)
    client.post("/accounts/password/reset/", {"email": "pia@example.com"})
    run_tasks()
    sent = message_from_bytes(mail.outbox[0].message().as_bytes(), policy=default)
    plain, html = (sent.get_body([kind]).get_content() for kind in ("plain", "html"))
    [logo] = sent.iter_attachments()
    assert logo.get_content() == Picture.objects.get(name="logo").png
    assert f'src="cid:{logo["Content-ID"][1:-1]}"' in html
    assert look.current().shades.button in html
    assert ("Ann &amp; &lt;Bo&gt;" in html, "<Bo>" in html) == (True, False)
    assert re.findall(r'href="(.*?)"', html) == re.findall(r"http\S+", plain)


def test_the_preview_is_given_the_shades(admin_client):
    def ask(accent):
        return admin_client.get("/admin/branding/appearance/shades/", {"accent": accent}).json()

    assert (ask("C2185B")["button"], ask("#c2")) == ("#c2185b", {})
    assert not Appearance.objects.exists()
