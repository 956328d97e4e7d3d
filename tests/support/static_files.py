from functools import cache

from django.conf import settings

from config.runtime import static_files


def only_when_needed(get_response):
    """The site's middleware, made at the first static file, or every client would list them all."""
    real = cache(lambda: static_files.middleware(get_response))

    def middleware(request):
        return (real() if request.path.startswith(settings.STATIC_URL) else get_response)(request)

    return middleware
