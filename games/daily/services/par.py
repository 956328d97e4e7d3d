"""Having the expert play a deal, in the background."""

from django_tasks import task

from config.runtime.tasks.queue import enqueue_once
from games.bots import jobs, workers
from games.daily import expert
from games.daily.models import Deal


def ask_for(deal: Deal) -> None:
    if deal.par is None:
        enqueue_once(play_deal, deal.pk)


@task(queue_name="analysis")
def play_deal(pk: int) -> None:
    deal = Deal.objects.filter(pk=pk).first()
    if deal and deal.par is None:
        about = deal.game_key, deal.options, deal.first, deal.seed
        scores = jobs.wait_for(workers.long_jobs.submit(expert.scores, *about))
        Deal.objects.filter(pk=pk).update(par_by_round=scores)
