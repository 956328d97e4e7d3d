"""A guest can't change their nickname to pass for someone in their club or tournament."""

import pytest
from django.core.exceptions import ValidationError

from accounts import renaming
from accounts.guests import create_guest
from tests.support.groups import club_of, tournament_of


@pytest.mark.parametrize("word", ["clubs", "tournaments"])
def test_a_neighbours_nickname_is_refused(word, mina, jo):
    if word == "clubs":
        club_of(mina, jo, create_guest("Pia"))
    else:
        tournament_of(mina, [jo, create_guest("Pia")])
    with pytest.raises(ValidationError, match=f"one of your {word}"):
        renaming.change_own(jo, "PIA")
    renaming.change_own(jo, "JO")
    assert jo.name == "JO"
