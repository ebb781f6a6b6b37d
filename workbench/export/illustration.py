"""The examples that an item is exported with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from workbench.corpus.examples import best_of_each
from workbench.corpus.lines import Lines, render
from workbench.export.entry import Example
from workbench.keys import Key
from workbench.models.model import Knowledge, Model, Settings
from workbench.review import fields
from workbench.review.journal import Record

LINES_AT_ONCE = 5_000_000


def pinned_examples(record: Record) -> tuple[Example, ...]:
    if fields.PIN not in " ".join(record):
        return ()
    return tuple(
        Example(
            *(line, pin.text, pin.marks, pin.title, pin.source, pin.metadata),
            pinned=True,
            original="" if pin.original == pin.text else pin.original,
        )
        for line, pin in fields.pins(record).items()
    )


def best_examples(
    model: Model, knowledge: Knowledge, keys: Iterable[Key]
) -> dict[Key, tuple[Example]]:
    """The best line that has not been struck, for each key that has one."""
    # A similar word has the same lines under every headword.
    shared = model.kind == "similarity"
    first: dict[tuple[str, str], Key] = {}
    stand_ins = {
        key: first.setdefault(key[2:], key) if shared and key not in knowledge.struck else key
        for key in keys
    }
    corpus, found = model.corpus, {}
    for batch in _batches(model, knowledge, dict.fromkeys(stand_ins.values())):
        lines = render(corpus, best_of_each(corpus, list(batch.values())))
        for key, line in zip(batch, lines, strict=True):
            source = (line.title, line.source, line.metadata)
            found[key] = (Example(line.id, line.text, line.marks, *source),)
    return {key: found[other] for key, other in stand_ins.items() if other in found}


def _batches(model: Model, knowledge: Knowledge, keys: Iterable[Key]) -> Iterator[dict[Key, Lines]]:
    """Unstruck evidence, in batches whose lines have the same labels."""
    batches: dict[tuple[str, ...], dict[Key, Lines]] = defaultdict(dict)
    settings, held = Settings(), 0
    for key in keys:
        if key in knowledge.struck:
            lines = model.evidence(key, settings)
            lines = lines[~np.isin(lines.anchors, knowledge.struck[key])]
        else:
            lines = model.best_line(key) or model.evidence(key, settings)
        if len(lines):
            batches[lines.labels][key] = lines
            held += len(lines)
        if held > LINES_AT_ONCE:
            yield from batches.values()
            batches, held = defaultdict(dict), 0
    yield from batches.values()
