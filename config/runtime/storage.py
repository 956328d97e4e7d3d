from servestatic.storage import CompressedManifestStaticFilesStorage

_IMPORT = (r'(?P<matched>(?P<keyword>from|import) "(?P<url>\.[^"]+)")', '%(keyword)s "%(url)s"')


class StaticStorage(CompressedManifestStaticFilesStorage):
    # Our modules' imports need the hashed names too. Django's own switch for this also rewrites
    # other packages' scripts, and fails on imports that they mention in comments.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_IMPORT,)))
    max_post_process_passes = 10  # One for each level of imports.
