"""Where the program keeps what belongs to the user and not to a project."""

from pathlib import Path

import platformdirs

NAME = "lexicon-workbench"


def data_folder() -> Path:
    return platformdirs.user_data_path(NAME, appauthor=False)


def sample_folder() -> Path:
    return data_folder() / "Sample"


def log_file() -> Path:
    return platformdirs.user_log_path(NAME, appauthor=False) / "workbench.log"


def settings_file() -> Path:
    return platformdirs.user_config_path(NAME, appauthor=False) / "settings.json"
