from django.contrib import admin
from django.http import HttpRequest

from games.models import Room


@admin.register(Room)
class RoomAdmin(admin.ModelAdmin[Room]):
    """Read-only: a room changes only through its services, which keep live tables in step."""

    list_display = ["code", "game_key", "host", "kind", "is_public", "is_closed", "updated_at"]
    list_filter = ["game_key", "kind", "is_public", "is_closed"]
    list_select_related = ["host"]
    search_fields = ["code", "host__username", "host__nickname"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False
