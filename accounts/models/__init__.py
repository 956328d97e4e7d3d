from accounts.models.conduct import Ignore, ModeratorAction, Sanction
from accounts.models.device import Device
from accounts.models.invitation import Invitation
from accounts.models.switches import SiteSwitches
from accounts.models.user import FormerName, User

__all__ = [
    "Device",
    "FormerName",
    "Ignore",
    "Invitation",
    "ModeratorAction",
    "Sanction",
    "SiteSwitches",
    "User",
]
