from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    # Our scripts import each other, so their imports need the hashed names too.
    support_js_module_import_aggregation = True
