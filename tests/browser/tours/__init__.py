"""Tours of every page and table phase, for the accessibility check and the screenshots.

A tour yields the name of each screen, with the person who is looking at it.
"""

import pytest

from tests.browser.tours import (
    account,
    alone,
    branding,
    friends,
    groups,
    handoff,
    notifications,
    outside_bots,
    push,
    site,
    slow,
    study,
    tables,
    television,
)

TOURS = [
    *(site.pages, site.desks, site.troubles),
    account.account,
    handoff.handoff,
    branding.own_look,
    *(tables.lobbies, tables.boyo, tables.boink, tables.crowds, tables.talk),
    *(tables.house_rules, tables.cambio),
    *(study.learning, study.training, study.replays),
    *(alone.daily, alone.queue),
    *(groups.clubs, groups.tournaments, groups.events, groups.hosting),
    notifications.inbox,
    push.push,
    friends.friends,
    slow.slow_games,
    television.television,
    outside_bots.outside_bots,
    pytest.param(outside_bots.crowds_of_outside_bots, marks=pytest.mark.sweep),
]
