"""For the admin's lists that grow with the site."""

from functools import reduce
from operator import or_
from typing import Any, TypeVar

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.text import smart_split

from accounts.models import User

ModelT = TypeVar("ModelT", bound=models.Model)

FEW_PEOPLE = 500


class KeysFirstPaginator(Paginator[Any]):
    """Finds a page's ids first, so that the rows that are sorted or skipped are not read whole."""

    def page(self, number: int | str) -> Page[Any]:
        page = super().page(number)
        assert isinstance(self.object_list, QuerySet)
        assert isinstance(page.object_list, QuerySet)
        keys = list(page.object_list.values_list("pk", flat=True))
        page.object_list = self.object_list.filter(pk__in=keys)
        return page


class LongListAdmin(admin.ModelAdmin[ModelT]):
    """Searches related rows by a subquery. Django would join them all, and then drop duplicates."""

    paginator = KeysFirstPaginator
    list_per_page = 50
    # Each of these would count the whole list again.
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def search_related(self, request: HttpRequest, words: str) -> Q:
        """A filter for the rows that are found otherwise than by their `search_fields`."""
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ModelT], search_term: str
    ) -> tuple[QuerySet[ModelT], bool]:
        if not search_term.strip():
            return queryset, False
        found, _repeats = super().get_search_results(request, queryset, search_term)
        others = self.search_related(request, search_term)
        if len(words := list(smart_split(search_term))) > 1:
            others |= self._search_mixed(request, words)
        return found | queryset.filter(others), False

    def _search_mixed(self, request: HttpRequest, words: list[str]) -> Q:
        """For words of which some are the row's own, as in a club's name and then a member's."""
        fields = self.get_search_fields(request)
        own = {word: search(request, self.model, word, *fields) for word in words}
        with_any = reduce(or_, own.values())
        if not with_any.exists():  # As for a person's name, which then costs no search by word.
            return Q()
        mixed = Q(pk__in=with_any.values("pk"))
        for word, rows in own.items():
            mixed &= Q(pk__in=rows.values("pk")) | self.search_related(request, word)
        return mixed


def search(request: HttpRequest, model: type[ModelT], words: str, *fields: str) -> QuerySet[ModelT]:
    """The rows that a list with these `search_fields` would find."""
    listing = admin.ModelAdmin(model, admin.site)
    listing.search_fields = fields  # type: ignore[misc]
    return listing.get_search_results(request, model._default_manager.all(), words)[0]


def with_person(request: HttpRequest, words: str, people: QuerySet[Any], link: str) -> Q:
    """A filter for what someone of this name is in. Each of `people` has a `user` and a `link`."""
    named = search(request, User, words, "username", "nickname").values_list("pk", flat=True)
    if len(few := list(named[: FEW_PEOPLE + 1])) <= FEW_PEOPLE:
        return Q(pk__in=people.filter(user__in=few).values(link))
    # Most rows will be found, so each is asked. Without the sum, SQLite would look up every one
    # of the named for every row.
    inside = people.filter(**{link: OuterRef("pk")}).alias(who=F("user") + 0)
    return Q(Exists(inside.filter(who__in=named)))
