"""Remarks that release 0.1.0 stored as English sentences, corrected as they are shown."""

import re
from collections.abc import Sequence

from games.boink.ui.advice import keep_for_later
from games.coach.services.reviews import ProseRemark

_SEAT = re.compile(r"seat (\d+)(?=’s)")
# It meant "could have done without", but reads as advice to keep the card that was better played.
_SPARED = re.compile(r"You could have spared (.+), and kept (.+) for a later trick\.")


def reason(remark: ProseRemark) -> str:
    if spared := _SPARED.fullmatch(remark.reason):
        sentence = keep_for_later(boink=remark.better.startswith("Boink"))
        return sentence % {"better": spared[1], "played": spared[2]}
    return remark.reason


def better(remark: ProseRemark, names: Sequence[str]) -> str:
    return _SEAT.sub(lambda seat: names[int(seat[1]) - 1], remark.better)
