from msgspec.structs import asdict

from games.bots import trials
from games.models import BotProfile, Trial


def test_a_trial_says_what_it_tried(admin_client, monkeypatch):
    profile = BotProfile.objects.get(game_key="boyo", name="Casual")
    trial = Trial(profile=profile, steps=30, traits=asdict(profile.traits))
    monkeypatch.setattr(trials, "trial_of", lambda profile: trial)
    page = admin_client.get(f"/admin/games/botprofile/{profile.pk}/trial/").text
    assert "0 of 30 deals, each from all four seats" in page
    assert f"Tried with level casual; memory {profile.memory}; mistakes" in page


def test_a_trial_gives_a_margin_only_if_its_deals_differ(admin_client, monkeypatch):
    profile = BotProfile.objects.get(game_key="boyo", name="Regular")
    trial = Trial(profile=profile, steps=3, traits=asdict(profile.traits), results=[0.25, 0.25])
    monkeypatch.setattr(trials, "trial_of", lambda profile: trial)
    path = f"/admin/games/botprofile/{profile.pk}/trial/"
    page = admin_client.get(path).text
    assert ("the same in every deal" in page, "±" in page) == (True, False)
    trial.results.append(1)
    assert "50.0% ± 49.0" in admin_client.get(path).text
