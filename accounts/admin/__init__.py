from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib import admin

from accounts.admin import conduct, groups, site, users

__all__ = ["conduct", "groups", "site", "users"]

# An address is edited on its user, so this second copy would only mislead.
admin.site.unregister(EmailAddress)
# Its page would show everyone's secrets, and let them be changed.
admin.site.unregister(Authenticator)
