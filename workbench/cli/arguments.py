"""The commands' arguments. Nothing heavy is imported before they have been understood."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from workbench import __version__
from workbench.errors import WorkbenchError, explain
from workbench.keys import KINDS, POS_TAGS, pos_spelt

COMMANDS = {
    "open": "open the window (the word “open” may be left out)",
    "demo": "build the sample corpus and open it",
    "build": "create a project, or add and remove texts",
    "info": "print a project's counts and skipped files as JSON",
    "list": "print a model's proposals, best first",
    "score": "print a file's rows again with a model's score",
    "evaluate": "measure a model against a gold file",
    "search": "print a concordance",
    "import": "take in decisions, or a lexicon exported before",
    "export": "write the reviewed lexicon",
    "restore": "replace damaged decisions with the newest backup",
}
LONG_RUNNING = ("open", "demo", "build")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WorkbenchError(f"{message[0].upper()}{message[1:]}: see `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        options = _parse(words)
        if arguments is None and options.command not in LONG_RUNNING:
            # Looking for garbage, while importing and again on exit, is a third of a quick command.
            gc.disable()
            atexit.register(gc.freeze)
        from workbench.cli import commands

        getattr(commands, f"run_{options.command}")(options)
        if sys.stdout:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has all that it wants, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        hint = " Run the same command again to go on." if words[:1] in (["build"], ["demo"]) else ""
        print(f"\nStopped.{hint}", file=sys.stderr)
        return 130
    except Exception as error:
        from workbench.cli.output import say

        say(explain(error) or _log_unexpected(error))
        return 1
    return 0


def _log_unexpected(error: Exception) -> str:
    import traceback

    from workbench.places import log_file

    log_file().parent.mkdir(parents=True, exist_ok=True)
    with log_file().open("a", encoding="utf-8") as log:
        traceback.print_exception(error, file=log)
    return f"An unexpected error occurred ({error!r}): please report it with {log_file()}."


def _parse(arguments: list[str]) -> argparse.Namespace:
    if not arguments or not (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        if len(arguments) > 1:
            raise WorkbenchError(f"“{arguments[0]}” is no command: see `workbench --help`.")
        arguments.insert(0, "open")
    parser = _Parser(prog="workbench", description="From a corpus to a reviewed lexicon.")
    parser.add_argument("--version", action="version", version=__version__)
    choices = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands = {
        name: choices.add_parser(name, help=text, description=text)
        for name, text in COMMANDS.items()
    }
    _describe(commands)
    if arguments[0] not in commands:
        return parser.parse_args(arguments)
    # Only a command's own parser lets options stand between its other arguments.
    known = argparse.Namespace(command=arguments[0])
    return commands[arguments[0]].parse_intermixed_args(arguments[1:], known)


def _describe(commands: dict[str, _Parser]) -> None:
    for name, command in commands.items():
        optional = "?" if name in ("open", "demo") else None
        command.add_argument("project", type=Path, nargs=optional, help="the project's folder")

    add = commands["build"].add_argument
    add("inputs", type=Path, nargs="*", default=[], metavar="input", help="a file or a folder")
    add("--language", metavar="CODE", help="a new project's language, such as es (default: en)")
    add("--text-column", metavar="NAME", help="the column of a table that holds the text")
    add("--remove", action="append", default=[], metavar="SOURCE", help="a file or folder to drop")
    for name in ("build", "demo"):
        add = commands[name].add_argument
        add("--model", type=Path, metavar="FOLDER", help="a spaCy model instead of the pack")
        add("--jobs", type=_count, metavar="N", help="worker processes (default: one a core)")
        add("--scheduler", metavar="ADDRESS", help="parse on this Dask cluster")

    for name in ("list", "score", "evaluate"):
        add = commands[name].add_argument
        add("kind", type=str.lower, choices=KINDS)
        add(
            "--method", type=str.lower, default="default", metavar="M", help="default: the best one"
        )
        add("--space", type=str.lower, help="similarity: document, word, modifier or relation")
        add("--unit", type=str.lower, help="a window's width, sentence, paragraph or document")
        add("--k", type=_count, help="LSI: how many dimensions")
        add("--alpha", type=float, help="brent: the level of significance; kl: the smoothing")
        add("--threshold", type=float, help="the score from which a candidate is proposed")
    add = commands["list"].add_argument
    add("headword", nargs="?", help="default: all headwords")
    add("--pos", type=lambda typed: pos_spelt(typed) or typed, choices=list(POS_TAGS))
    add("--all", action="store_true", help="also what fell below the threshold")
    commands["score"].add_argument("file", type=Path)
    commands["evaluate"].add_argument("gold", type=Path)
    commands["evaluate"].add_argument(
        "--f-weight", type=float, default=0.5, metavar="A", help="the weight of precision in F"
    )
    commands["search"].add_argument("query", help='words, or CQL such as [lemma="rely"] "on"')
    for name in ("list", "search"):
        commands[name].add_argument("--limit", type=_count, metavar="N", help="at most N rows")

    add = commands["import"].add_argument
    add("file", type=Path)
    add("--on-conflict", choices=["keep", "replace"], default="keep", help="default: keep")
    add("--reference", action="store_true", help="take it as a dictionary to revise")
    add = commands["export"].add_argument
    add("file", type=Path, help="ends in .json .csv .xlsx .html .lift .nvh or .ttl")
    add("--format", metavar="F", help="tei, dmlex, dmlex-json, or one of the endings")
    add("--draft", action="store_true", help="add unreviewed proposals, marked as such")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number")
    return int(text)
