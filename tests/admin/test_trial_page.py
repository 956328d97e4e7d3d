from msgspec.structs import asdict

from games.models import BotProfile, Trial
from games.services import jobs


def test_a_trial_says_what_it_tried(admin_client, monkeypatch):
    profile = BotProfile.objects.get(game_key="boyo", name="Casual")
    trial = Trial(profile=profile, steps=30, traits=asdict(profile.traits))
    monkeypatch.setattr(jobs, "trial_of", lambda profile: trial)
    page = admin_client.get(f"/admin/games/botprofile/{profile.pk}/trial/").text
    assert "0 of 30 deals, each from all four seats" in page
    assert f"Tried with level casual; memory {profile.memory}; mistakes" in page
