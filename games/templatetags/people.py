from django import template

from accounts.models import User
from games.person import Person
from games.screens.regions import render

register = template.Library()


@register.simple_tag
def person_tag(person: Person) -> str:
    return render("screens/parts.html#person_tag", person=person)


@register.simple_tag
def user_tag(user: User | None) -> str:
    return person_tag(Person.of(user)) if user else ""
