from playwright.sync_api import expect

from accounts.models import User

BLOCKED = (
    "window.WebSocket = class { constructor() { setTimeout(() => this.onclose()); } close() {} }"
)


def test_the_status_page_finds_out_whether_sockets_get_through(visit):
    root = User.objects.create_superuser("Root")
    blocked = visit(root, prepare=lambda page: page.add_init_script(BLOCKED))
    blocked.page.goto("/admin/status/")
    blocked.sees("got no live connection")
    free = visit(root)
    free.page.goto("/admin/status/")
    free.sees("live connection gets through")
    expect(free("#address")).to_have_class("state-good")
