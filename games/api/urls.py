from django.urls import path, re_path

from games.api.views import online, owners, schema
from games.api.views.routes import ENDPOINTS

urlpatterns = [
    *(path(f"api/v1/{each.path}", each, name=f"api_{each.work.__name__}") for each in ENDPOINTS),
    path("api/v1/openapi.json", schema.openapi, name="api_schema"),
    re_path("^api/", schema.no_such_route, name="api_unknown"),
    path("ladder/", online.ladder_page, name="ladder"),
    path("accounts/bots/", owners.own_bots, name="own_bots"),
    path("accounts/bots/<id:user_id>/delete/", owners.delete_bot, name="delete_bot"),
    path("accounts/tokens/<id:user_id>/new/", owners.new_token, name="new_token"),
    path("accounts/tokens/<id:user_id>/revoke/", owners.revoke_token, name="revoke_token"),
    path("r/<text:code>/bots/offer/", online.bots_offer, name="bots_offer"),
    path("r/<text:code>/bots/online/", online.online_bots, name="online_bots"),
    path("r/<text:code>/bots/invite/<id:user_id>/", online.invite_bot, name="invite_bot"),
]
