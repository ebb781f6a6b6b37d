"""The frame table in the resources: noise rates, and closed classes of words."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def resource(name: str) -> str:
    return files("workbench.resources").joinpath(name).read_text("utf-8")


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(resource("frames.toml"))


def noise_rate(shape: str) -> float:
    rates: dict[str, float] = _table()["noise"]
    return rates.get(shape, rates["other"])


def closed_class(language: str, name: str) -> list[str]:
    """Lemmas, also as names have them; none for a language that the table lacks."""
    lemmas = _table()["words"].get(language, {}).get(name, "").split()
    return [*lemmas, *map(str.capitalize, lemmas)]


def variants(language: str) -> dict[str, str]:
    return dict(_table()["variants"].get(language, {}))
