import json

from games.models import ImportedMatch


def test_default_names_and_titles_are_worded_when_shown(mina, client_of):
    players = [{"name": "Zoë"}, {"name": " "}]
    record = {"format": 1, "game": "boyo", "players": players, "rounds": [{"seed": "a"}]}
    client = client_of(mina)
    client.post("/import/", {"text": json.dumps(record)})
    kept = ImportedMatch.objects.get()
    assert (kept.title, kept.names, "Seat" in kept.record) == ("", ["Zoë", ""], False)
    assert ">Seat 2<" in client.get(kept.get_absolute_url()).text
    mina.imports.create(title="Boink: An old one", record=kept.record)
    page = client.get("/import/").text
    assert "BOYO: Zoë, Seat 2" in page
    assert "Boink: An old one" in page
