"""The page that a browser shows when it can't reach the site, and the worker that keeps it."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control

from accounts.decorators import sessionless
from accounts.languages import is_offered
from accounts.models import SiteSwitches
from config.runtime import site_name
from config.runtime.hooks import Hook

WORKER_SCRIPTS = Hook[Sequence[str]]("worker_scripts")  # Static files that the worker also runs.
OFFLINE_FILES = Hook[Callable[[], Sequence[str]]]("offline_files")  # What its `head` slot loads.

# All that the page loads.
FILES = (
    "css/base.css",
    "css/controls.css",
    "css/cards.css",
    "css/pages.css",
    "icons/app.svg",
    "js/offline.js",
    "vendor/figtree/figtree-latin-wght-normal.woff2",
    "vendor/fredoka/fredoka-latin-600-normal.woff2",
)


def _page() -> str:
    """Render without the request, so that the cached page holds nothing about the visitor."""
    SiteSwitches.refresh_site_name()
    return render_to_string("offline.html", site_name.context())


@sessionless
@cache_control(no_cache=True)
def page(request: HttpRequest) -> HttpResponse:
    """The worker asks without cookies, and so names the language."""
    asked = request.GET.get("language")
    with translation.override(asked if is_offered(asked) else translation.get_language()):
        return HttpResponse(_page())


@sessionless
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, as a worker covers only the addresses below its own."""
    files = [*map(static, FILES), *(path for listed in OFFLINE_FILES for path in listed())]
    # A browser installs the worker again whenever these bytes change.
    version = sha256(repr((_page(), files)).encode()).hexdigest()[:16]
    address = reverse("offline", query={"language": translation.get_language()})
    kept = json.dumps({"page": address, "files": files, "version": version})
    names = ["js/service_worker.js", *(name for feature in WORKER_SCRIPTS for name in feature)]
    imports = ", ".join(json.dumps(static(name)) for name in names)
    script = f"const KEPT = {kept};\nimportScripts({imports});\n"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
