"""The tour of signing in through a provider, which is on another origin."""

from django.test import override_settings

from tests.browser.tours.common import browse
from tests.support.oidc import START, scripted_provider


def oidc(visit, size, mina, otto, jo):
    # A name that the check for untranslated words knows.
    with scripted_provider() as provider, override_settings(OIDC_NAME="Linux"):
        provider.person["preferred_username"] = "Otto"
        person = visit(jo, size=size)
        yield from browse(person, {"oidc-sign-in": "/accounts/login/"})
        person("[form=oidc]").click()
        person("#id_username").wait_for()
        yield "oidc-welcome", person
        yield from browse(person, {"oidc-claim": f"{START}claim/"})
        person.page.go_back()
        person("#id_username").fill("Pia")
        person("#id_username").press("Enter")
        person(".home").wait_for()
        yield from browse(person, {"oidc-confirm": f"{START}confirm/?next=/accounts/"})
        person("main .primary").click()
        person("#signing-in-title").wait_for()
        yield "oidc-account", person
        with override_settings(OIDC_ONLY=True):
            person.page.context.clear_cookies(name="sessionid")
            yield from browse(person, {"oidc-only": "/accounts/login/"})
