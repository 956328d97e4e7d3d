from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.api.models import Token
from games.api.services import tokens


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    """Deleting a token revokes it. Nobody can read one here, as only its hash is stored."""

    list_display = ["user", "owner", "created_at"]
    list_filter = ["user__is_bot"]
    list_select_related = ["user__owner"]
    search_fields = ["user__username", "user__owner__username"]
    actions = None

    @admin.display(description=_("owner"))
    def owner(self, token: Token) -> User | None:
        return token.user.owner

    def delete_model(self, request: HttpRequest, obj: Token) -> None:
        tokens.revoke(obj.user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Token | None = None) -> bool:
        return False
