"""Whether the site is well: a page in the admin, notices, metrics, and backups to download."""
