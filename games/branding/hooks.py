from django.utils.translation import gettext_lazy as _

from config.runtime.body_limit import Upload
from config.runtime.scheduler import Every
from games.branding import look, mail

admin_menu = {"site": ["Appearance"]}
dress_mail = mail.dress
offline_files = look.offline_files
own_icons = look.icons
# Redis may have missed a change, or outlived a restore.
schedule = [Every(60, look.refresh)]
upload = Upload(
    "admin:branding_appearance_change",
    _("A logo can be up to 5 MB. Go back and choose another."),
    args=(1,),
)
