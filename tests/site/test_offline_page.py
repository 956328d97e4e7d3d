import pytest

from games.pages import offline


@pytest.mark.parametrize("path", ["/offline/", "/service-worker.js", "/manifest.webmanifest"])
def test_what_a_browser_keeps_is_the_same_for_everyone_even_the_banned(
    path, otto, client, client_of, django_assert_num_queries
):
    otto.sanctions.create(kind="ban", reason="Out.")
    banned = client_of(otto)
    with django_assert_num_queries(1):  # For the site's name.
        answer = banned.get(path)
    assert (answer.status_code, answer.content) == (200, client.get(path).content)
    assert not answer.cookies


def test_a_changed_page_changes_the_worker(db, client, monkeypatch):
    before = client.get("/service-worker.js").content
    monkeypatch.setattr(offline, "render_to_string", lambda name, context: "Reworded")
    assert client.get("/service-worker.js").content != before
