from django.conf import settings
from django.db import models

from games.models.choices import game_choices


class LastRules(models.Model):
    """The house rules that someone chose last. Whoever went back to the rulebook has none."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="last_rules")
    game_key = models.CharField(max_length=20, choices=game_choices)
    options = models.JSONField()

    class Meta:
        verbose_name_plural = "last rules"
        constraints = [models.UniqueConstraint(fields=["user", "game_key"], name="last_rules_once")]

    def __str__(self) -> str:
        return f"{self.user}’s rules for {self.game_key}"
