"""Brings the reviews of releases 0.1.0 and 0.2.0 into one shape, and marks them as outdated.

A remark's kind gave both its title and its sentence. It now gives the title, and the remark has a
reason where the old kind proves one. Costs stay in points or tricks, as no chance was measured.
"""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

Stored = dict[str, Any]

FACTS = ("card", "spot", "held", "rival", "rival_spot", "rival_card", "estimate", "rival_estimate")

# For each old kind, the new one and the kind of its reason.
BOYO = {
    "unused_peek": ("unused_peek", "free_look"),
    "missed_tap": ("missed_tap", "match"),
    "missed_rival_tap": ("missed_tap", "rival_match"),
    "blind_tap": ("blind_tap", "unseen_tap"),
    "blind_rival_tap": ("blind_tap", "unseen_rival_tap"),
    "wrong_tap": ("wrong_tap", "no_match"),
    "wrong_rival_tap": ("wrong_tap", "no_rival_match"),
    "good_card_tapped": ("good_card_tapped", "below_zero"),
    "poor_gift": ("poor_gift", ""),
    "early_call": ("early_call", "high_hand"),
    "call_before_turn": ("early_call", "turn_first"),
    "late_call": ("late_call", "low_hand"),
    "unused_own_peek": ("unused_power", "own_peek"),
    "swap_over_peek": ("unused_power", "own_peek"),
    "unused_blind_swap": ("unused_power", "likely_steal"),
    "wrong_blind_swap": ("poor_blind_swap", "likely_steal"),
    "needless_blind_swap": ("poor_blind_swap", ""),
    "missed_discard": ("missed_discard", ""),
    "missed_swap": ("missed_swap", ""),
    "wrong_spot": ("wrong_spot", ""),
    "poor_take": ("poor_take", ""),
    "poor_swap": ("poor_swap", ""),
    "missed_pair": ("missed_pair", "discard_for_tap"),
    "tap": ("good_tap", "match"),
    "rival_tap": ("good_tap", "rival_match"),
    "lower_card": ("good_swap", "lower_card"),
    "known_card": ("good_swap", "known_card"),
    "throw_for_tap": ("pair_spotted", "throw_for_tap"),
    "discard_for_tap": ("pair_spotted", "discard_for_tap"),
    "steal": ("good_blind_swap", "steal"),
    "likely_steal": ("good_blind_swap", "likely_steal"),
    "call": ("good_call", "ahead"),
}
# And the moves whose cards the reason names.
BOINK = {
    "missed_trick": ("missed_trick", "sure_trick", "better"),
    "missed_lead": ("missed_trick", "goes_ahead", "better"),
    "missed_boink_for_trick": ("missed_boink", "sure_boink", "better"),
    "missed_boink_for_lead": ("missed_boink", "boink_ahead", "better"),
    "needless_boink": ("needless_boink", "needless_boink", "played", "better"),
    "risky_boink": ("risky_boink", "risky_boink"),
    "early_boink": ("early_boink", ""),
    "beatable": ("exposed_card", "save_high_card", "better", "played"),
    "boinkable": ("exposed_card", "boinkable", "played"),
    "beatable_with_safe_card": ("exposed_card", "beatable_unlike", "played", "better"),
    "boinkable_with_safe_card": ("exposed_card", "boinkable_unlike", "played", "better"),
    "weak_lead": ("weak_lead", ""),
    "wasted_card": ("wasted_card", ""),
    "wrong_card": ("wrong_card", ""),
    "sure_lead": ("good_lead", "sure_lead", "played"),
    "low_lead": ("good_lead", "low_lead", "played"),
    "likely_lead": ("good_lead", ""),
    "sure_boink": ("good_boink", "sure_boink", "played"),
    "likely_boink": ("good_boink", "boink_ahead", "played"),
    "overtake": ("overtake", "overtake", "played"),
    "sure_trick": ("well_taken", "sure_trick", "played"),
    "likely_trick": ("well_taken", "goes_ahead", "played"),
    "hold_back": ("held_back", ""),
}


def convert_remark(old: Stored) -> Stored:
    new = {key: old[key] for key in ("round", "move", "cost")}
    if "kind" not in old:
        return new | {"prose": {key: old[key] for key in ("title", "reason", "better")}}
    kind, why, *moves = (BOYO | BOINK)[old["kind"]]
    reason = {key: old[key] for key in FACTS if key in old}
    reason |= zip(("card", "other"), (old[move]["card"] for move in moves), strict=False)
    if why == "likely_steal" and old.get("rival_card"):
        why = "steal"
    if why == "free_look":
        reason["spot"] = old["better"]["spot"]
    kept = {key: old[key] for key in ("played", "better", "card") if key in old}
    return new | kept | {"kind": kind, "reason": reason | {"kind": why}}


def convert_round(old: Stored | list[Stored]) -> Stored:
    """Release 0.1.0 kept only the faults. With no decisions counted, there is no accuracy."""
    if isinstance(old, list):
        old = {"faults": old, "credits": [], "decisions": 0, "marks": 0}
    return old | {
        "faults": list(map(convert_remark, old["faults"])),
        "credits": [convert_remark(each) | {"better": None} for each in old["credits"]],
    }


def convert(apps: Apps, schema_editor: object) -> None:
    reviews = apps.get_model("games", "Review").objects
    for pk in list(reviews.values_list("pk", flat=True)):
        review = reviews.get(pk=pk)
        # Nobody has seen an unfinished one, so its task starts again with today's coach.
        review.is_outdated = len(review.results) >= review.steps
        rounds = list(map(convert_round, review.results)) if review.is_outdated else []
        if any(isinstance(each, list) for each in review.results):
            # One that spanned two releases has marks for only some of its rounds.
            rounds = [each | {"decisions": 0, "marks": 0} for each in rounds]
        review.results = rounds
        review.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0027_opponents")]

    operations = [
        migrations.AddField("review", "is_outdated", models.BooleanField(default=False)),
        migrations.RunPython(convert),
    ]
