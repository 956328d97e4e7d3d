from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db import models

from accounts.admin.action_page import ActionPageAdmin, ReadOnlyAdmin
from games.errors import Refused

ModelT = TypeVar("ModelT", bound=models.Model)


class ModeratedAdmin(ActionPageAdmin[ModelT], ReadOnlyAdmin[ModelT]):
    """Changed only by its buttons, which call the services."""

    refusals = (PermissionDenied, Refused)
