"""A job's own game, which its workers cannot find by name, and so are sent."""

import os
import pickle
import uuid
from pathlib import Path

import msgspec

from bestmove.batch.errors import JobError
from bestmove.games.catalog import add_game
from bestmove.games.model.finding import make_ready, path_of
from bestmove.games.python.custom import as_game
from bestmove.games.python.loading import SETTING, added_games, python_sides


class Guest(msgspec.Struct, frozen=True):
    name: str
    sides: list[str]
    pickled: bytes
    model: bytes | None
    """Its whole path, since a worker has another current folder, and another main module."""
    job: str
    """Keeps a later job from a process that has imported older rules."""

    def add_to_catalog(self) -> None:
        """Also makes the game ready, so that the time to compile it counts against no row."""
        rules = pickle.loads(self.pickled)
        if self.model and (path := Path(os.fsdecode(self.model))).exists():
            vars(rules)["model"] = path
        add_game(self.name, rules)
        make_ready(self.name)


def guest_for(game: object) -> Guest | None:
    """None for no game, and for a name that workers look up themselves."""
    if isinstance(game, str) and game in added_games:
        name, rules = game, added_games[game]
    elif isinstance(game, str | None):
        return None
    else:
        rules = as_game(game)
        name = f"{type(rules).__module__}:{type(rules).__name__}".lower()

    import cloudpickle  # Unlike pickle, it can send a class from a script or a notebook.

    try:
        pickled = cloudpickle.dumps(rules)
    except (pickle.PicklingError, TypeError, ValueError) as fault:
        raise JobError(
            f"The game cannot be sent to the workers: {fault}. List it in {SETTING} instead.",
            "game",
        ) from fault
    model = bytes(path.absolute()) if (path := path_of(rules)) else None
    return Guest(name, python_sides(rules, rules.start()), pickled, model, uuid.uuid4().hex)
