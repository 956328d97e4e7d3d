from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import ManyToManyField, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import addresses, moderation
from accounts.admin.action_page import ActionForm, ActionPageAdmin
from accounts.admin.edits import LogsNewValues
from accounts.admin.long_lists import LongListAdmin, search
from accounts.models import FormerName, User
from accounts.second_factor import factors
from accounts.signals import user_banned, user_changed


class RightsForm(forms.ModelForm[User]):
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        is_new = email and email != self.instance.email.lower()
        if is_new and User.objects.filter(email__iexact=email).exists():
            raise ValidationError(_("Another account has that address."))
        return email

    def clean(self) -> None:
        rights = (self.cleaned_data.get(name) for name in ("is_active", "is_staff", "is_superuser"))
        if self.instance.is_guest and any(map(self.cleaned_data.get, ("is_staff", "is_superuser"))):
            raise ValidationError(_("A guest can’t sign back in, so they can’t be on the staff."))
        ways_in = map(self.cleaned_data.get, ("email", "is_staff", "is_superuser"))
        if self.instance.is_bot and any(ways_in):
            raise ValidationError(moderation.BOTS_NEVER_SIGN_IN)
        if not all(rights) and moderation.is_last_admin(self.instance):
            raise ValidationError(_("This is the site’s only admin. Make another one first."))


@admin.register(User)
class UserAdmin(
    LongListAdmin[User], ActionPageAdmin[User], LogsNewValues[User], DjangoUserAdmin[User]
):
    """Moderators get the action page. Django's own form, which grants rights, is for admins."""

    page_template = "admin/actions/user.html"
    action_permission = "accounts.moderate_user"

    list_display = ["name", "is_guest", "is_bot", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_bot", "is_staff", "is_active"]
    search_fields = ["username", "nickname", "email"]
    ordering = ["-date_joined"]
    actions = None
    filter_horizontal = []  # Django has that picker's words in only some languages.
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    form = RightsForm
    fieldsets = [
        (None, {"fields": ["email"]}),
        (gettext_lazy("Rights"), {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    def search_related(self, request: HttpRequest, words: str) -> Q:
        return Q(pk__in=search(request, FormerName, words, "name").values("user"))

    @admin.display(description=gettext_lazy("name"))
    def name(self, user: User) -> str:
        return user.name

    def get_urls(self) -> list[URLPattern]:
        rights = self.admin_site.admin_view(self.rights_view)
        urls = [url for url in super().get_urls() if url.name != "auth_user_password_change"]
        return [path("<int:pk>/rights/", rights, name="accounts_user_rights"), *urls]

    def rights_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        return self.changeform_view(request, str(pk))

    def page_context(self, request: HttpRequest, subject: User) -> dict[str, Any]:
        return {
            "sanctions": subject.sanctions.all(),
            "is_moderator": moderation.is_moderator(subject),
        }

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            addresses.keep_only(obj)
        (user_changed if obj.is_active else user_banned).send(
            User, user=obj, moderator=request.user
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return isinstance(request.user, User) and request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def press_sanction(self, user: User, form: ActionForm) -> str:
        kind = form.sanction_kind
        moderation.sanction(form.moderator, user, kind, form.required("reason"), form.length)
        words = {
            "warning": _("Warning for %(name)s: done."),
            "mute": _("Mute for %(name)s: done."),
            "ban": _("Ban for %(name)s: done."),
        }
        return words[kind] % {"name": user.name}

    def press_rename(self, user: User, form: ActionForm) -> str:
        name = form.required("text")
        moderation.rename(form.moderator, user, name, form.required("reason"))
        if user.is_guest or user.is_bot:
            return _("Renamed to %(name)s.") % {"name": name}
        return _("Renamed to %(name)s. They now sign in with that name.") % {"name": name}

    def press_reset(self, user: User, form: ActionForm) -> HttpResponse:
        moderation.require_authority(form.moderator, user)
        factors.require_resettable_password(user)
        request, page = (
            form.request,
            moderation.reset_path(form.moderator, user, form.required("reason")),
        )
        link = settings.SITE_URL + page if settings.SITE_URL else request.build_absolute_uri(page)
        title = _("Reset link for %(name)s") % {"name": user.name}
        context = admin.site.each_context(request) | {
            "title": title,
            "link": link,
            "opts": User._meta,
        }
        return render(request, "admin/actions/reset_link.html", context)

    def press_appoint(self, user: User, form: ActionForm) -> str:
        moderation.appoint(form.moderator, user, form.cleaned_data["reason"])
        return _("%(name)s is now a moderator.") % {"name": user.name}

    def press_demote(self, user: User, form: ActionForm) -> str:
        moderation.demote(form.moderator, user, form.cleaned_data["reason"])
        return _("%(name)s is no longer on the staff.") % {"name": user.name}
