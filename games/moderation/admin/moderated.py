from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db import models

from accounts.admin.action_page import ActionPageAdmin, ReadOnlyAdmin
from games.errors import Refused

ModelT = TypeVar("ModelT", bound=models.Model)


class ModeratedAdmin(ActionPageAdmin[ModelT], ReadOnlyAdmin[ModelT]):
    """The admin of a model that is changed only by its page's buttons, which call the services."""

    refusals = (PermissionDenied, Refused)
