"""The tour of the account page and of changing one's name."""

from accounts import renaming
from tests.browser.tours.common import browse


def account(visit, size, mina, otto, jo):
    mina.ignores.create(other=otto, blocks=True)
    mina.ignores.create(other=jo)
    member, guest = visit(mina, size=size), visit(jo, size=size)
    yield from browse(member, {"account-ignoring": "/accounts/", "name": "/accounts/name/"})
    yield from browse(guest, {"account-guest": "/accounts/", "name-guest": "/accounts/name/"})
    guest("[name=name]").fill("Otto")
    guest("[name=name]").press("Enter")
    guest(".errorlist").wait_for()
    yield "name-taken", guest
    renaming.change_own(mina, "Wilhelmina_Wordsmith")
    paths = {"account-renamed": "/accounts/", "name-too-soon": "/accounts/name/"}
    yield from browse(member, paths)
