import time

from games import capacity
from tests.support.cast import lobby, table
from tests.support.waiting import until


def test_the_dashboard_adds_up_every_process(open_tab, mina, otto, moderator, client_of):
    room = table("boyo", mina, otto)
    tabs = [open_tab(mina, room), open_tab(otto, room), open_tab(mina, lobby("boyo", mina))]
    until(lambda: [(load.tables, load.sockets) for load in capacity.loads()] == [(1, 3)])
    until(lambda: capacity.loads()[0].lag > 0)
    assert tabs[0].click("ready") is None
    until(lambda: capacity.loads()[0].moves_per_second > 0)

    def page():
        capacity.report(capacity.Load("other:1", 10, 40, 0, 5, 99, time.time()))
        return (text := client_of(moderator).get("/admin/").text) and "other:1" in text and text

    text = until(page)
    for figure in ("running</dt><dd>11<", "Sockets</dt><dd>43<", "<dd>99000<", "site is full"):
        assert figure in text
