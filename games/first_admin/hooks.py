from games.first_admin import services

start_note = services.invitation
log_kinds = services.LogKind
