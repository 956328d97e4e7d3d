"""The site behind a proxy."""

from tests.support.servers import manage

ASK_FOR_HSTS = """
from django.test import Client
page = Client().get("/healthz", secure=True, headers={"Host": "cards.example.org"})
print(page["Strict-Transport-Security"])
"""


def test_hsts_binds_this_host_only(tmp_path):
    public = {"SITE_URL": "https://cards.example.org", "TRUSTED_PROXIES": "1"}
    asked = manage(tmp_path, "shell", "-v0", "-c", ASK_FOR_HSTS, **public)
    assert asked.stdout.strip() == "max-age=31536000"
