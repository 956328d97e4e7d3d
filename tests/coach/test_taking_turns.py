"""People take turns at the coach, however many reviews each has asked for."""

from collections import Counter
from unittest.mock import Mock

from config.runtime.tasks import worker as tasks
from games.clock import now_datetime
from games.coach.services import reviews
from games.models import Review
from tests.support.cast import play_out, table
from tests.support.tasks import thinking_here


def test_one_persons_four_reviews_take_one_turn_in_two(mina, otto, monkeypatch):
    for _ in range(4):
        play_out(table("boyo", mina, otto, rounds=2))
    for player in (*mina.plays.all(), otto.plays.first()):
        reviews.start_review(player)
    worker, steps = tasks.Worker(now_datetime), []
    monkeypatch.setattr(tasks, "threading", Mock())  # Each step is run below, in the order begun.
    with thinking_here(lambda record, seat, index: steps.append(seat)):
        worker._poll()
        while worker._running:
            worker.run(row := next(iter(worker._running)))
            del worker._running[row]
            worker._poll()
    assert (steps[:4], Counter(steps)) == ([0, 1, 0, 1], {0: 8, 1: 2})
    assert all(review.is_done for review in Review.objects.all())
