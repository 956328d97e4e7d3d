"""What the views share."""

from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """Return to the page that the form names, as the same buttons are on several."""
    path = request.POST.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return redirect(path if is_ours else otherwise)


def digest(*facts: object) -> str:
    """A poll sends back the digest of what it shows. If that still holds, nothing is swapped."""
    return sha256(repr(facts).encode()).hexdigest()[:16]
