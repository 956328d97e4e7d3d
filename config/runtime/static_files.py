"""Stores static files under hashed names, collects them when the site starts, and serves them."""

import re
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import ManifestFilesMixin, staticfiles_storage
from django.core.files import locks
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.http import HttpRequest, HttpResponseBase
from django.utils.module_loading import import_string
from servestatic.middleware import ServeStaticMiddleware
from servestatic.storage import CompressedManifestStaticFilesStorage

from config.runtime.joining import joined

_OURS = re.compile(r"css/.+\.css|js/.+\.js")

_Handler = Callable[[HttpRequest], HttpResponseBase]


class StaticStorage(CompressedManifestStaticFilesStorage):
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        """Join our own files with what they import, before they are hashed and compressed."""

        def read(name: str) -> str:
            storage, path = paths[name]
            return Path(storage.path(path)).read_text(encoding="utf-8")

        replaced = {}
        for name in paths:
            if not dry_run and _OURS.fullmatch(name) and (text := joined(name, read)):
                self.delete(name)
                self.save(name, ContentFile(text.encode()))
                replaced[name] = self, name
        return super().post_process(paths | replaced, dry_run=dry_run, **options)


def middleware(get_response: _Handler) -> _Handler:
    """ServeStatic's is async only. A page goes round it, or would wait on the event loop twice."""
    serve: _Handler = async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)))

    def answer(request: HttpRequest) -> HttpResponseBase:
        is_file = request.path.startswith(settings.STATIC_URL)
        return serve(request) if is_file else get_response(request)

    return answer


def collect_static_files() -> None:
    """Collect only if a file has changed, so restarts are quick and other processes keep theirs."""
    # The class and not the storage, which would read a manifest that may be about to change.
    storage = import_string(settings.STORAGES["staticfiles"]["BACKEND"])
    if settings.DEBUG or not issubclass(storage, ManifestFilesMixin):
        return  # The files are served from where they are.
    root, digest = Path(settings.STATIC_ROOT), _digest_of_sources()
    stamp, manifest = root / ".collected", root / storage.manifest_name
    with (settings.DATA_DIR / "start.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)  # Several processes may start together.
        if not (manifest.exists() and stamp.exists() and stamp.read_text() == digest):
            if any(root.glob("*")) and not (manifest.exists() or stamp.exists()):
                raise CommandError(
                    f"{root} holds files that aren't the site's, which it would overwrite and "
                    "publish. Move them, or give DATA_DIR a folder of its own."
                )
            root.mkdir(exist_ok=True)
            stamp.write_text("")  # The folder is ours, even if this is cut short.
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(digest)


def static_version() -> str:
    """Changes whenever a stylesheet or a script does. Empty where files aren't collected."""
    return getattr(staticfiles_storage, "manifest_hash", "")


def _digest_of_sources() -> str:
    digest = sha256()
    sources = (storage.path(name) for finder in get_finders() for name, storage in finder.list([]))
    for source in sorted(sources):
        digest.update(source.encode() + Path(source).read_bytes())
    return digest.hexdigest()
