from games.friends import notices
from games.friends.services import accounts, invitations
from games.friends.watches import ANSWERS, FRIENDS, INVITATIONS

notice_kinds = [notices.INVITATION, notices.REQUEST, notices.ACCEPTANCE]
invited_to = invitations.invited_to
own_data = accounts.own_data
watches = [ANSWERS, FRIENDS, INVITATIONS]
