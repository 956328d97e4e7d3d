def test_the_scripts_words_need_no_database_even_when_banned(
    otto, client_of, django_assert_num_queries
):
    otto.sanctions.create(kind="ban", reason="Out.")
    client = client_of(otto)
    assert '<script src="/words/en.js" defer>' in client.get("/").text
    with django_assert_num_queries(0):
        answer = client.get("/words/en.js")
    assert (answer.status_code, answer["Cache-Control"]) == (200, "public, max-age=3600")
    assert "Cookie" not in answer["Vary"]
    assert not answer.cookies


def test_they_are_in_the_language_of_the_address_without_the_admins(client, db):
    assert client.get("/words/nl.js").status_code == 404
    answer = client.get("/words/de.js")
    assert answer["Content-Language"] == "de"
    assert '"DECIMAL_SEPARATOR": ","' in answer.text
    assert "Heute" not in answer.text
