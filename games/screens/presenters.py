from typing import Any

from games.screens.board import Presenter
from games.screens.boink import examples as boink_examples
from games.screens.boink import presenter as boink
from games.screens.boyo import examples as boyo_examples
from games.screens.boyo import presenter as boyo

PRESENTERS: dict[str, Presenter[Any, Any, Any]] = {"boyo": boyo, "boink": boink}
EXAMPLES = {"boyo": boyo_examples.examples, "boink": boink_examples.examples}
