"""Having the expert play a deal, in the background."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from games.bots import workers
from games.daily import expert
from games.daily.models import Deal

logger = logging.getLogger(__name__)

PRESUMED_DEAD = timedelta(minutes=2)

_runner = ThreadPoolExecutor(1, thread_name_prefix="par")


def ask_for(deal: Deal) -> None:
    """Whoever looks at a deal calls this, so par is still found if its process dies."""
    now = timezone.now()
    unclaimed = Q(par_asked_at=None) | Q(par_asked_at__lt=now - PRESUMED_DEAD)
    if deal.par is None and Deal.objects.filter(unclaimed, pk=deal.pk).update(par_asked_at=now):
        transaction.on_commit(lambda: _runner.submit(_run, deal))


def _run(deal: Deal) -> None:
    try:
        about = deal.game_key, deal.options, deal.first, deal.seed
        scores = workers.long_jobs.submit(expert.scores, *about).result()
        Deal.objects.filter(pk=deal.pk).update(par_by_round=scores)
    except Exception as error:
        logger.warning("The expert could not play %s: %r", deal, error)
    finally:
        connection.close()
