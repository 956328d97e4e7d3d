import pytest
from django.test import Client

from accounts.limits import address_of
from tests.support.cast import PASSWORD

LOCKED = "Too many failed"


_browser = Client()  # One for all, as each new one loads the middleware again.


def sign_in(name="Mina", password=PASSWORD, **meta):
    _browser.cookies.clear()
    return _browser.post("/accounts/login/", {"login": name, "password": password}, **meta)


def lock_out(name="Mina"):
    for _ in range(8):
        assert LOCKED not in sign_in(name, "wrong").text
    assert LOCKED in sign_in(name).text


@pytest.mark.parametrize(
    ("seen", "counted"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:DB8:0:1:a:b:c:d", "2001:db8:0:1::/64"),
        ("fe80::1%eth0", "fe80::/64"),
    ],
)
def test_ipv6_is_counted_by_prefix(seen, counted, rf):
    assert address_of(rf.get("/", REMOTE_ADDR=seen)) == counted


@pytest.mark.parametrize("header", ["192.0.2.7", "unknown, 192.0.2.7"])
@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/signup/", "/new/"])
def test_a_header_that_does_not_fit_the_proxies_is_refused_plainly(
    path, header, db, client, settings, caplog
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    answer = client.post(path, {"nickname": "Jo", "game": "boyo"}, HTTP_X_FORWARDED_FOR=header)
    assert answer.status_code == 403
    assert "TRUSTED_PROXIES" in answer.text
    assert "TRUSTED_PROXIES" in caplog.text


def test_the_visitor_is_the_one_that_the_outer_proxy_saw(rf, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    request = rf.get("/", HTTP_X_FORWARDED_FOR="192.0.2.1, 192.0.2.2, 192.0.2.3")
    assert address_of(request) == "192.0.2.2"


def test_a_lock_out_holds_for_any_host_address_or_spelling(mina, otto):
    lock_out()
    assert LOCKED in sign_in(HTTP_HOST="localhost:81").text
    assert LOCKED in sign_in(REMOTE_ADDR="192.0.2.7").text
    assert LOCKED in sign_in(" mINA ").text
    assert sign_in("Otto").url == "/"


def test_a_name_with_no_account_locks_like_any_other(db):
    lock_out("Nobody")
    assert LOCKED not in sign_in("Somebody").text


def test_a_password_that_an_admin_sets_lifts_the_lock_out(mina):
    lock_out()
    mina.set_password("two red kings")
    mina.save()
    assert sign_in(password="two red kings").url == "/"


def test_a_success_neither_counts_as_a_failure_nor_wipes_the_failures(mina):
    for _ in range(7):
        sign_in(password="wrong")
    assert [sign_in().status_code for _ in range(24)] == [302] * 24  # 31 tries in all.
    sign_in(password="wrong")
    assert LOCKED in sign_in().text


def test_failures_are_limited_across_names_and_an_ipv6_prefix(mina):
    for number in range(30):
        assert LOCKED not in sign_in(f"name{number}", REMOTE_ADDR=f"2001:db8::{number}").text
    assert LOCKED in sign_in(REMOTE_ADDR="2001:db8::ffff").text
    assert sign_in(REMOTE_ADDR="2001:db8:0:1::1").url == "/"


@pytest.mark.parametrize(
    ("path", "email", "most"),
    [
        ("login/", "", 60),
        ("password/reset/", "pia{}@example.org", 20),
        ("password/reset/", "pia@example.org", 5),
        ("password/reset/key/1-wrong/", "", 20),
    ],
)
def test_forms_are_limited(path, email, most, db, client, settings):
    settings.EMAIL_ENABLED = True
    answers = [
        client.post(f"/accounts/{path}", {"email": email.format(number)})
        for number in range(most + 1)
    ]
    assert [answer.status_code == 429 for answer in answers] == [False] * most + [True]
    assert client.get(f"/accounts/{path}").status_code == 200


def test_password_changes_are_limited_for_each_user(mina, otto, client_of):
    answers = [client_of(user).post("/accounts/password/change/") for user in [mina] * 6 + [otto]]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429, 200]
