from functools import cache

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from servestatic.middleware import ServeStaticMiddleware


def only_when_needed(get_response):
    """ServeStatic's middleware, which a test client goes round unless it asks for a static file.

    Otherwise every client would list all the files, and every request would start an event loop.
    """

    @cache
    def real():
        return ServeStaticMiddleware(sync_to_async(get_response))

    def middleware(request):
        if isinstance(request, ASGIRequest) or request.path.startswith(settings.STATIC_URL):
            return async_to_sync(real())(request)
        return get_response(request)

    return middleware
