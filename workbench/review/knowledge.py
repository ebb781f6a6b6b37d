"""What the journal has to tell a model."""

from collections.abc import Mapping

from workbench.corpus.lines import find_lines
from workbench.corpus.store import Corpus
from workbench.keys import ACCEPTING, Key
from workbench.models.model import Knowledge
from workbench.review import fields
from workbench.review.journal import Record


def values_of(records: Mapping[Key, Record], field: str) -> dict[Key, str]:
    return {key: record[field].value for key, record in records.items() if field in record}


def gather_knowledge(
    records: Mapping[Key, Record], compounds: Mapping[Key, Record], corpus: Corpus
) -> Knowledge:
    # Most records hold a verdict and nothing else.
    rich = {key: r for key, r in records.items() if len(r) > 1 or fields.VERDICT not in r}
    struck = {key: fields.with_prefix(record, fields.STRUCK) for key, record in rich.items()}
    return Knowledge(
        verdicts=values_of(records, fields.VERDICT),
        bulk=frozenset(values_of(rich, fields.BULK)),
        struck={key: find_lines(corpus, ids) for key, ids in struck.items() if ids},
        names=values_of(rich, fields.NAME),
        reference=frozenset(values_of(rich, fields.REFERENCE)),
        compounds=frozenset(
            key.item
            for key, verdict in values_of(compounds, fields.VERDICT).items()
            if verdict in ACCEPTING["compounds"]
        ),
    )
