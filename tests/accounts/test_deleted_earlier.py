"""An upgrade erases the names of accounts that an earlier release deleted."""

import pytest

from tests.support.upgrades import upgraded

pytestmark = pytest.mark.slow

DELETED = """
    INSERT INTO accounts_moderatoraction (at, moderator, kind, facts, action, reason) VALUES
        ('2026-12-26', 'Mod', 'warning',
         '{"person": {"id": 99, "name": "Zebedee", "is_guest": false}}', 'warning 99 Zebedee', ''),
        ('2026-12-26', 'Mod', '', '{}', 'Gave Zebedee (user 99) a warning', ''),
        ('2026-12-26', 'Mod', '', '{}', 'Gave Mina (user 1) a warning', '');
    INSERT INTO games_report (about, accused_name, note, evidence, created_at, outcome) VALUES
        ('message', 'Zebedee', '', '[{"author": "Zebedee", "text": "Boo", "by_accused": true}]',
         '2026-12-26', '');
"""


def test_no_row_keeps_the_name(tmp_path):
    with upgraded("0.2.0", DELETED, tmp_path) as database:
        dump = "".join(database.iterdump())
    assert "Zebedee" not in dump
    assert all(kept in dump for kept in ('"Boo"', "Anonymous (user 99)", "Mina (user 1)"))
