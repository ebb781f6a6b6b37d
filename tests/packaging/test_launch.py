"""The launcher's decisions, with the commands that it would run written down instead."""

import importlib.util
import io
import sys
from pathlib import Path

import pytest

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    root = tmp_path / "my clone"
    root.mkdir()
    (root / "pyproject.toml").write_text("# first")
    monkeypatch.chdir(tmp_path)
    return root


@pytest.fixture
def launch(request, monkeypatch):
    """The module, with `steps` (the set-up commands), `started`, and `failing` (a word)."""
    path = request.config.rootpath / "packaging" / "launch.py"
    spec = importlib.util.spec_from_file_location("launch", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.steps, module.started, module.failing = [], [], None

    def run(command, cwd=None):
        module.steps.append(command)
        if "venv" in command:
            python = module.Environment(Path(command[-1]).parent).python
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
        return module.failing not in command

    module.run, module.hand_over = run, module.started.append
    module.can_load = lambda library: True
    return module


def installs(launch):
    return [step[-1] for step in launch.steps if "pip" in step]


def test_installs_once_and_passes_arguments_on(launch, clone, capsys):
    launch.main(["list", "my project", "frames"], clone)
    launch.main(["demo"], clone)
    assert installs(launch) == ["."]
    assert launch.started[0][-4:] == ["workbench", "list", "my project", "frames"]
    assert Path(launch.started[0][0]).is_relative_to(clone / ".venv")
    assert Path.cwd() == clone.parent
    assert capsys.readouterr().out == ""


def test_test_adds_its_extra_and_runs_pytest_in_the_clone(launch, clone):
    for arguments in (["demo"], ["test"], ["demo"], ["test", "-k", "frames"]):
        launch.main(arguments, clone)
    assert installs(launch) == [".", ".[test]"]
    assert launch.started[-1][-3:] == ["pytest", "-k", "frames"]
    assert Path.cwd() == clone


def test_installs_again_when_pyproject_changes_or_the_clone_moves(launch, clone):
    launch.main(["info"], clone)
    (clone / "pyproject.toml").write_text("# second")
    launch.main(["info"], clone)
    launch.main(["info"], clone.rename(clone.with_name("moved")))
    assert installs(launch) == [".", ".", "."]
    assert sum("venv" in step for step in launch.steps) == 1


def test_makes_a_new_environment_when_its_python_is_gone(launch, clone):
    launch.main(["info"], clone)
    launch.Environment(clone).python.unlink()
    launch.main(["info"], clone)
    assert sum("venv" in step for step in launch.steps) == 2
    assert installs(launch) == [".", "."]


def test_a_failed_installation_stops_and_is_tried_again(launch, clone):
    launch.failing = "pip"
    with pytest.raises(SystemExit, match="internet connection"):
        launch.main(["demo"], clone)
    assert not launch.started
    launch.failing = None
    launch.main(["demo"], clone)
    assert installs(launch) == [".", "."]


def test_an_old_python_is_named(launch, clone):
    launch.OLDEST_PYTHON = (4, 0)
    with pytest.raises(SystemExit, match="needs Python"):
        launch.main(["demo"], clone)
    assert not launch.steps


@on_linux
@pytest.mark.parametrize(
    ("has_apt", "user", "typed", "runs_as"),
    [
        (True, 0, None, "env"),
        (True, 1000, "y\n", "sudo"),
        (True, 1000, "\n", None),
        (True, 1000, None, None),
        (False, 0, None, None),
    ],
)
def test_missing_libraries_are_installed_or_named(
    launch, clone, monkeypatch, capsys, has_apt, user, typed, runs_as
):
    keyboard = io.StringIO(typed or "y\n")
    keyboard.isatty = lambda: typed is not None
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(launch.os, "geteuid", lambda: user)
    monkeypatch.setattr(launch.shutil, "which", lambda program: has_apt)
    launch.can_load = lambda library: library != "libxcb-cursor.so.0"

    launch.main(["demo"], clone)

    apt = [(step[0], step[-1]) for step in launch.steps if "apt-get" in step]
    assert apt == ([(runs_as, "update"), (runs_as, "libxcb-cursor0")] if runs_as else [])
    assert ("libxcb-cursor.so.0" in capsys.readouterr().err) == (runs_as is None)
    assert launch.started
