import json

from games.history.services import imports
from games.matches.services import replays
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


RECORD = {"format": 1, "game": "boyo", "players": [{"name": "A"}] * 2, "rounds": [{"seed": "a"}]}


def test_only_its_owner_deletes_an_import(mina, otto, client_of, monkeypatch):
    monkeypatch.setattr(imports, "MOST_EACH", 2)
    client = client_of(mina)
    pages = [client.post("/import/", {"text": json.dumps(RECORD)}) for _ in range(3)]
    assert "You can keep 2 imports" in pages[2].text
    newer, older = mina.imports.all()
    client_of(otto).post(f"/import/{newer.slug}/delete/")
    client.post(f"/import/{older.slug}/delete/")
    assert list(mina.imports.all()) == [newer]


def test_a_record_that_lost_its_last_moves_is_told_by_its_scores(mina, client_of):
    cut = json.dumps(RECORD | {"rounds": [{"seed": "a", "scores": [3, 4]}]})
    client = client_of(mina)
    assert "scores for round 1, but its moves stop" in client.post("/import/", {"text": cut}).text
    kept_before = mina.imports.create(title="BOYO", record=cut)
    assert "Not finished" in client.get(kept_before.get_absolute_url()).text


def test_a_reload_reads_and_folds_nothing(mina, client_of, monkeypatch):
    client = client_of(mina)
    path = client.post("/import/", {"text": json.dumps(RECORD)}).url
    pages = [path, f"{path}replay/"]
    for each in pages:
        client.get(each)
    monkeypatch.delattr(replays, "_record")
    assert [client.get(each).status_code for each in pages] == [200, 200]
