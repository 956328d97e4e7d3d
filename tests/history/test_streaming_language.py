from io import BytesIO
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile

from accounts.languages import keep_with_account
from games.daily.services import par
from tests.support.daily import tried


def test_a_note_in_a_download_is_in_its_readers_language_and_zone(
    site, mina, client_of, monkeypatch
):
    """Over a real server, where the zip is made after the view has returned."""
    monkeypatch.setattr(par, "ask_for", lambda deal: None)
    tried(mina)
    keep_with_account(mina, "de")
    cookies = f"sessionid={client_of(mina).cookies['sessionid'].value}; time_zone=Europe/Berlin"
    asking = Request(f"{site}/my-data.zip", headers={"Cookie": cookies})
    with build_opener(ProxyHandler({})).open(asking) as answer:
        files = ZipFile(BytesIO(answer.read()))
    [note] = (files.read(name).decode() for name in files.namelist() if name.endswith(".txt"))
    assert "16. Januar 2027, 13:00 CET" in note
