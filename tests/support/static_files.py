from servestatic.middleware import ServeStaticMiddleware


class ListedOnceMiddleware(ServeStaticMiddleware):
    """Every test client makes its own middleware, and listing the files costs more than a page."""

    listed = {}

    def add_files_from_finders(self):
        if not self.listed:
            super().add_files_from_finders()
            self.listed.update(self.files)
        self.files = self.listed
