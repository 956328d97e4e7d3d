"""Django's admin shows a moment as the rest of the site does, with its time zone.

Django looks for this in a package for each language.
"""

from django.utils.translation import gettext_lazy

DATETIME_FORMAT = gettext_lazy("j F Y, H:i T")
