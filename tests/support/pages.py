"""What people do on the site's pages, through Django's test client."""

import re
from io import BytesIO
from zipfile import ZipFile

from games.coach.services import reviews
from games.models import Review, Room
from tests.support.cast import PASSWORD
from tests.support.tasks import thinking_here


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def page(client, room):
    return client.get(room.get_absolute_url()).text


def act(client, room, action, **data):
    """From a page that shows the room's current match."""
    match_id = Room.objects.filter(pk=room.pk).values_list("match", flat=True).first()
    shown = {"Shown-Match": str(match_id)}
    return client.post(f"{room.get_absolute_url()}{action}/", data, headers=shown)


def press(client, subject, action="", **data):
    """A button on a club's or tournament's page, and the page that it leads to."""
    return client.post(f"{subject.get_absolute_url()}{action}", data, follow=True)


def unzipped(response):
    with ZipFile(BytesIO(response.getvalue())) as files:
        return {name: files.read(name).decode() for name in files.namelist()}


def faces_shown(client, room):
    return re.findall(r'id="spot-(\d-\d)"[^>]*aria-label="Spot \d, (\w+) of', page(client, room))


def review_page(client, room):
    """With the review's one step run here and now."""
    room.match.refresh_from_db()
    review = Review.objects.create(player=room.match.players.get(bot=""), steps=1)
    with thinking_here():
        reviews.review_next_round.call(review.pk)
    return client.get(f"{room.match.get_absolute_url()}review/").text
