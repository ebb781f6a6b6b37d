"""What the program remembers between runs, apart from any project."""

import json
import logging
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import NamedTuple, Self

from workbench import places
from workbench.files import write_atomically

MOST_RECENT = 8


class Place(NamedTuple):
    """Where the user left a project."""

    folder: str
    tab: str = ""
    headword: str = ""
    pos: str = ""
    item: str = ""


@dataclass
class Preferences:
    reviewer: str = ""
    """Empty for the login name."""
    theme: str = "system"
    jobs: int = 0
    """0 for one a core."""
    scheduler: str = ""
    geometry: str = ""
    reopen: bool = False
    """Whether the most recent project was open when the program ended."""
    recent: list[Place] = field(default_factory=list)

    @classmethod
    def load(cls) -> Self:
        """Whatever is damaged gets its default."""
        loaded = cls()
        with suppress(OSError, ValueError, TypeError, AttributeError):
            stored = json.loads(places.settings_file().read_bytes())
            for name, default in asdict(loaded).items():
                if name != "recent" and type(stored.get(name)) is type(default):
                    setattr(loaded, name, stored[name])
            loaded.recent = [Place(*map(str, place)) for place in stored.get("recent", [])]
        return loaded

    def save(self) -> None:
        try:
            places.settings_file().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(places.settings_file(), json.dumps(asdict(self), indent=1).encode())
        except OSError:
            logging.getLogger(__name__).warning("The settings were not saved", exc_info=True)

    def place(self, folder: str) -> Place:
        return next((place for place in self.recent if place.folder == folder), Place(folder))

    def remember(self, place: Place) -> None:
        others = [other for other in self.recent if other.folder != place.folder]
        self.recent = [place, *others][:MOST_RECENT]
