"""Gives a plain mail a second form, in HTML, under the site's logo, name and colour."""

import re
from email.mime.image import MIMEImage

from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string

from accounts.models import SiteSwitches
from games.branding.colours import GOLD, NIGHT, shades_of
from games.branding.models import Appearance, Picture

LOGO_ID = "logo@boyoboink"
LOGO_HEIGHT, MOST_WIDTH = 40, 160
# Our own links have a line each. An address within a sentence may be a player's name.
_LINK = re.compile(r"https?://\S+")


def dress(plain: EmailMessage) -> EmailMessage:
    appearance, logo = Appearance.current(), Picture.objects.filter(name="logo").first()
    if not (appearance.accent or logo):
        return plain
    width = min(LOGO_HEIGHT * appearance.logo_ratio, MOST_WIDTH)
    values = {
        "subject": plain.subject,
        "site_name": SiteSwitches.current().site_name,
        "night": NIGHT,
        "shades": shades_of(appearance.accent or GOLD),
        "logo_id": logo and LOGO_ID,
        "logo_size": (round(width), round(width / appearance.logo_ratio)),
        "paragraphs": [
            [(line, bool(_LINK.fullmatch(line))) for line in paragraph.splitlines()]
            for paragraph in re.split(r"\n{2,}", str(plain.body).strip())
        ],
    }
    message = EmailMultiAlternatives(
        plain.subject, plain.body, plain.from_email, plain.to, headers=plain.extra_headers
    )
    message.attach_alternative(render_to_string("branding/mail.html", values), "text/html")
    if logo:  # It is enclosed, as mail programs block pictures that they would have to fetch.
        part = MIMEImage(bytes(logo.png), "png")
        part["Content-ID"] = f"<{LOGO_ID}>"
        part.add_header("Content-Disposition", "inline", filename="logo.png")
        message.attach(part)
        message.mixed_subtype = "related"
    return message
