"""How large a corpus is, how frequent its words are, and how it divides by metadata."""

import numpy as np
import pandas as pd

from workbench.corpus.store import Corpus


def frequency_list(corpus: Corpus, unit: str) -> pd.DataFrame:
    """`rank word count per_million`, commonest first, for "word" (in lower case) or "lemma".

    Punctuation and repeated paragraphs count, as they do in the concordance.
    """
    column = corpus.word if unit == "word" else corpus.lemma
    numbers: dict[str, int] = {}
    spellings = (value.lower() if unit == "word" else value for value in column.values)
    groups = [numbers.setdefault(spelling, len(numbers)) for spelling in spellings]
    counts = np.bincount(groups, column.counts).astype(np.int64)
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    return pd.DataFrame(
        {
            "rank": np.arange(1, len(order) + 1),
            "word": pd.Series(np.array(list(numbers), object)[order], dtype=object),
            "count": counts[order],
            "per_million": 1e6 * counts[order] / len(corpus),
        }
    )


def split_by(corpus: Corpus, field: str | None) -> pd.DataFrame:
    """`value documents tokens share` for a metadata field, or by source for None."""
    documents = corpus.documents
    values = documents.sources if field is None else documents.metadata[field]
    sizes = pd.Series(np.diff(corpus.document_starts).astype(np.int64))
    parts = sizes.groupby(np.array(values, object)).agg(documents="size", tokens="sum")
    return parts.assign(share=parts["tokens"] / len(corpus)).reset_index(names="value")
