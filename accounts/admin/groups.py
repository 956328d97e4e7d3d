from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin as DjangoGroupAdmin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import ManyToManyField
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy

from accounts import moderation

admin.site.unregister(Group)


_VERBS = {
    "view": gettext_lazy("%(things)s: view"),
    "add": gettext_lazy("%(things)s: add"),
    "change": gettext_lazy("%(things)s: change"),
    "delete": gettext_lazy("%(things)s: delete"),
}


def _label(right: Permission) -> str:
    """Translate a permission's name, which Django stores in English."""
    model = right.content_type.model_class()
    assert model
    words = _VERBS.get(right.codename.partition("_")[0], gettext_lazy("%(things)s: moderate"))
    return words % {"things": capfirst(model._meta.verbose_name_plural)}


@admin.register(Group)
class GroupAdmin(DjangoGroupAdmin):
    """The Moderators group can be given more rights, but not renamed or deleted."""

    actions = None
    filter_horizontal = []  # Django has that picker's words in only some languages.
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_manytomany(db_field, request, **kwargs)
        if request.method == "GET":  # Any right is accepted, but most open nothing here.
            models = filter(self.admin_site.is_registered, apps.get_models())
            types = ContentType.objects.get_for_models(*models).values()
            field.label_from_instance = _label
            field.queryset = field.queryset.filter(content_type__in=types)
        return field

    def get_readonly_fields(self, request: HttpRequest, obj: Group | None = None) -> list[str]:
        return ["name"] if obj and obj.name == moderation.GROUP else []

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        is_ours = obj is not None and obj.name == moderation.GROUP
        return not is_ours and super().has_delete_permission(request, obj)
