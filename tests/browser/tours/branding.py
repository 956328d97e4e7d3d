"""The tour of a new site: its first admin, and then a look of its own in an awkward colour."""

from accounts.models import SiteSwitches
from games.first_admin import services
from tests.browser.tours.common import browse
from tests.support.branding import PAGE, brand, crest


def own_look(visit, size, mina, otto, jo):
    link, admin = services.invitation("").split()[-1], visit(mina, size=size)
    visitor = visit(size=size)
    yield from browse(visitor, {"first-admin": link})
    admin.page.goto(link)
    admin("main .primary").click()
    admin.page.wait_for_url("**/admin/")
    SiteSwitches(pk=1, name="Mina").save()
    brand(crest(), accent="#000080", welcome="Mina\n\nOtto")
    yield from browse(visitor, {"own-look-home": "/"})
    yield from browse(admin, {"admin-appearance": PAGE})
