"""The examples that an item is exported with."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from workbench.corpus.examples import best_line
from workbench.corpus.lines import Lines, render
from workbench.export.entry import Example
from workbench.keys import Key
from workbench.models.model import Knowledge, Model, Settings
from workbench.review import fields
from workbench.review.journal import Record
from workbench.tokens import Ints


def pinned_examples(record: Record) -> tuple[Example, ...]:
    if not any(name.startswith(fields.PIN) for name in record):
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
    corpus, settings = model.corpus, Settings()
    chosen: dict[tuple[str, ...], dict[Key, Ints]] = defaultdict(dict)
    for key in keys:
        lines = model.evidence(key, settings)
        if key in knowledge.struck:
            lines = lines[~np.isin(lines.anchors, knowledge.struck[key])]
        if len(lines):
            best = best_line(corpus, lines) if len(lines) > 1 else lines
            chosen[lines.labels][key] = best.slots
    return {
        key: (Example(line.id, line.text, line.marks, line.title, line.source, line.metadata),)
        for labels, slots in chosen.items()
        for key, line in zip(
            slots, render(corpus, Lines(np.concatenate([*slots.values()]), labels)), strict=True
        )
    }
