"""Stores static files under hashed names, and collects them when the site starts."""

from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import ManifestFilesMixin, staticfiles_storage
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.utils.module_loading import import_string
from servestatic.storage import CompressedManifestStaticFilesStorage

_IMPORT = (r'(?P<matched>(?P<keyword>from|import) "(?P<url>\.[^"]+)")', '%(keyword)s "%(url)s"')


class StaticStorage(CompressedManifestStaticFilesStorage):
    # Our modules' imports need the hashed names too. Django's own switch for this also rewrites
    # other packages' scripts, and fails on imports that they mention in comments.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_IMPORT,)))
    max_post_process_passes = 10  # One for each level of imports.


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
