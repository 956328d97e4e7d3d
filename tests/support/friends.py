"""Setting the scene: friends, and reading their page."""

import re

from games import clock
from games.friends.services import friendships
from games.rooms.services import presence


def befriend(user, *others):
    for other in others:
        friendships.ask(user, other)
        friendships.accept(other, user)


def be_at(room, *users):
    presence.publish({(room.pk, user.pk): clock.now() for user in users})


def lists(client):
    """The names in each list of /friends/."""
    page = client.get("/friends/").text
    sections = re.findall(
        r'<section class="stack" aria-labelledby="(\w+)-title">(.*?)</section>', page, re.S
    )
    return {key: re.findall(r"<bdi>(.*?)</bdi>", html) for key, html in sections}


def friends_press(client, other, action, **data):
    return client.post(f"/friends/{other.pk}/{action}/", data, follow=True)


def answers(client, room):
    """What a lobby shows of those who are invited."""
    html = client.get(f"{room.get_absolute_url()}invite/answers/").text
    return dict(re.findall(r"<bdi>(.*?)</bdi> <b>(.*?)</b>", html))
