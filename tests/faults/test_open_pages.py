"""A page's connection on two servers, as Redis and then its own server are killed."""

import pytest

from tests.faults.services import Postgres, Redis
from tests.faults.two_processes import Site, signed_in
from tests.support.servers import FAST, Server
from tests.support.sockets import OpenPage, tokens_in

pytestmark = pytest.mark.faults

TELL = """
from tests.support.notices import tell
answer(tell(User.objects.get(username="Mina"), about={}))
"""


def test_the_bell_and_signing_out_outlast_redis_and_a_restart(tmp_path):
    with Postgres() as postgres, Redis() as redis:
        shared = FAST | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with Server(tmp_path, **shared) as one, Server(tmp_path, **shared) as two:
            site = Site(one, two)
            site.ask('answer(len(users("Mina")))')
            mina = signed_in(one, "Mina")
            [bell] = (each for each in tokens_in(mina.get("/learn/")) if each.startswith("unread:"))
            session = mina.cookie("sessionid")
            page = OpenPage(two.url, None, [bell], session)
            page.wait_for(bell, "")
            redis.kill()
            site.ask(TELL.format(1))
            page.wait_for(bell, "1")
            two.kill()
            page.close()
            site.ask(TELL.format(2))
            redis.start()  # A server doesn't start without it.
            two.start()
            page = OpenPage(two.url, None, [bell], session)
            page.wait_for(bell, "2")
            redis.kill()
            mina.post("/accounts/logout/")
            assert page.wait_until_closed() == 4000
            page.close()
