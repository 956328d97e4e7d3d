"""What pages cost as a site grows. `make measure-history` prints it at 100,000 matches."""

import os
import re
from datetime import UTC, date, datetime
from io import BytesIO
from statistics import median
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.admin import long_lists
from accounts.guests import create_guest
from games.history.services import plays, statistics
from games.models import Match
from tests.support.cast import play_out, table
from tests.support.groups import club_of, tournament_of
from tests.support.large_site import fill
from tests.support.page_costs import Tour, cost_of, counting

# The steps that SQLite may add to a page for each match among other people. The first that fits.
STEPS_A_MATCH = {
    r"/admin/games/(match|room)/$": 15,
    r"/admin/games/(match|room)/\?q=(mina|nobody)": 45,
    r"/admin/.*\?": 70,
    r"/admin/.+": 15,
    r"/leaderboard/": 25,  # It ranks everyone.
    r"/": 5,
}


@pytest.mark.slow
def test_no_page_reads_more_of_a_larger_site_than_it_must(db):
    tour, added = Tour(), 1000
    fill(250, tour.veteran, tour.club)
    visits = list(tour.visits(briefly=True))
    before = [cost_of(client, path).steps for _role, client, path in visits]
    fill(added, seed=1)
    too_many = {}
    for (role, client, path), steps in zip(visits, before, strict=True):
        allowed = next(most for paths, most in STEPS_A_MATCH.items() if re.match(paths, path))
        if (growth := (cost_of(client, path).steps - steps) / added) > allowed:
            too_many[role, path] = growth
    assert too_many == {}


@pytest.mark.measurement
def test_every_page_of_a_large_site(transactional_db, capsys):
    tour, matches = Tour(), int(os.environ.get("MATCHES", 100_000))
    fill(matches, tour.veteran, tour.club)
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    rows = []
    for role, client, path in tour.visits():
        steps, queries, cpu, took = map(
            median, zip(*(cost_of(client, path) for _ in range(3)), strict=True)
        )
        rows.append(f"{1000 * took:6.0f} {1000 * cpu:6.0f} {steps:10,} {queries:7} {role} {path}")
    with counting() as download:
        content = b"".join(tour.client_of("host").get("/matches/all.zip").streaming_content)
    files = len(ZipFile(BytesIO(content)).namelist())
    slowest = sorted(rows, key=lambda row: -int(row.split()[0]))[:40]
    with capsys.disabled():
        print(f"\nThe slowest of {len(rows)} pages, at {matches:,} matches:")  # noqa: T201
        print("    ms    CPU      steps queries", *slowest, sep="\n")  # noqa: T201
        print(f"Download all, of {files:,} matches: {download[0]}")  # noqa: T201
    assert files == plays.plays_of(tour.veteran).count()


def test_the_latest_plays_are_found_without_sorting_them_all(mina):
    assert "TEMP B-TREE" not in plays.with_tables(plays.plays_of(mina))[:5].explain()


def test_only_matches_in_play_are_found_by_their_status(db):
    assert "matches_in_play" in Match.objects.filter(status=Match.Status.PLAYING).explain()
    assert "INDEX" not in Match.objects.filter(status=Match.Status.FINISHED).explain()


def test_a_profile_reads_no_matches_for_an_unplayed_game_or_a_missing_review(
    mina, otto, django_assert_num_queries
):
    play_out(table("boink", mina, otto, bots=1, rounds=1))
    # The sums and the feats, each game's rating, and then Boink's streak and three charts.
    with django_assert_num_queries(2 + 2 + 4) as queries:
        found = statistics.of(mina)
    assert {each.game.key: each.matches for each in found} == {"boyo": 0, "boink": 1}
    [reviewed] = [each["sql"] for each in queries if "games_review" in each["sql"]]
    plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {reviewed}").fetchall())
    assert plan.index("games_review") < plan.index("games_match")


@pytest.mark.parametrize(
    ("since", "until", "found"),
    [
        (date(2027, 3, 28), date(2027, 3, 28), 2),
        (date(2027, 3, 29), None, 1),
        (None, date(2027, 3, 27), 1),
        (date.min, date.max, 4),
        (date.max, None, 0),
    ],
)
def test_dates_are_the_readers_own_days_and_are_compared_in_sql(since, until, found, mina):
    # Around the day that Berlin's clocks go forward.
    for moment in ((27, 22, 59), (27, 23, 0), (28, 21, 59), (28, 22, 0)):
        ended_at = datetime(2027, 3, *moment, tzinfo=UTC)
        match = Match.objects.create(options={}, timer=0, first=0, ended_at=ended_at)
        match.players.create(seat=0, user=mina, total=0)
    with timezone.override("Europe/Berlin"):
        listed = plays.search(mina, since=since, until=until)
        assert (listed.count(), "django_datetime" in str(listed.query)) == (found, False)


@pytest.mark.parametrize("few", [0, long_lists.FEW_PEOPLE])
def test_a_search_finds_each_row_once_however_many_people_fit(few, mina, admin_client, monkeypatch):
    monkeypatch.setattr(long_lists, "FEW_PEOPLE", few)
    rows = []
    for names in (("Mary Ann", "Annika"), ("Bo", "Cy")):
        people = [create_guest(name) for name in names]
        play_out(room := table("boyo", *people, rounds=1))
        rows.append((room, room.match, club_of(mina, *people), tournament_of(mina, people)))
    for row in rows[0]:
        path = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
        own_key = getattr(row, "code", None) or row.slug
        for words, wanted in (("ANN", [row]), ("ann mary", [row]), (own_key, [row]), ("zz", [])):
            listed = admin_client.get(path, {"q": words}).context["cl"]
            assert (list(listed.result_list), listed.result_count) == (wanted, len(wanted))
            assert not listed.queryset.query.distinct


def test_a_search_may_mix_a_rows_own_words_with_a_persons(mina, otto, jo, admin_client):
    def found(path, words):
        return list(admin_client.get(f"/admin/{path}/", {"q": words}).context["cl"].result_list)

    club, _other = club_of(mina, otto, name="Tuesday Club"), club_of(mina, jo, name="Tuesday Two")
    mina.former_names.create(name="Anna", joined_at=mina.date_joined)
    assert found("clubs/club", "tuesday otto") == [club]
    assert found("clubs/club", '"tuesday club" otto') == [club]
    assert found("clubs/club", "mina otto") == []  # As ever, the words name one person.
    assert found("accounts/user", "anna mina") == [mina]


def test_a_user_is_found_once_by_several_former_names(mina, admin_client):
    for name in ("Anna", "Annika"):
        mina.former_names.create(name=name, joined_at=mina.date_joined)
    listed = admin_client.get("/admin/accounts/user/?q=ann").context["cl"]
    assert (list(listed.result_list), listed.queryset.query.distinct) == ([mina], False)


def test_the_pages_of_a_long_list_hold_every_row_in_its_order(admin_client):
    over = {"options": {}, "timer": 0, "first": 0, "game_key": "boyo"}
    Match.objects.bulk_create(Match(status=("void", "finished")[n % 2], **over) for n in range(70))
    with CaptureQueriesContext(connection) as queries:
        pages = [admin_client.get("/admin/games/match/", {"o": 2, "p": n}) for n in (1, 2)]
    [skipping] = [each["sql"] for each in queries if "OFFSET 50" in each["sql"]]
    assert "slug" not in skipping
    listed = [match for page in pages for match in page.context["cl"].result_list]
    assert listed == list(Match.objects.order_by("status", "-pk"))
