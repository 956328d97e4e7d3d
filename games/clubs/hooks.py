from games.clubs import personal_data
from games.clubs.services import moderation, seasons, tables

admin_menu = {"play": ["Club"]}
log_kinds = moderation.LogKind
may_open_match = seasons.may_review
moderator_permissions = ["clubs.view_club", "clubs.moderate_club"]
outsiders = tables.visitors
own_data = personal_data.own_data
