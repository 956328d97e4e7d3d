from typing import Any

from games.screens.board import Presenter
from games.screens.boink import presenter as boink
from games.screens.boyo import presenter as boyo

PRESENTERS: dict[str, Presenter[Any, Any, Any]] = {"boyo": boyo, "boink": boink}
