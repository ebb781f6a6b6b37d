"""The default's word vectors."""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.models.counting import Tally
from workbench.models.relations import PREPOSITION, triples
from workbench.models.similarity.counts import Counts
from workbench.models.similarity.words import Words
from workbench.tokens import Floats


def embed(corpus: Corpus, chosen: Arrays) -> Arrays:
    from scipy import sparse

    words = Words(corpus, chosen)
    related, near = Tally(), Tally()
    for part in corpus.parts():
        row, rank = words.of_tokens(part).astype(np.int64), words.context_rank[part.lemma]
        head, relation, dependent = triples(part)
        relation = relation.astype(np.int64) % (PREPOSITION + (1 << 18))
        for side, (a, b) in enumerate([(head, dependent), (dependent, head)]):
            keys = row[a] << 40 | (2 * relation + side) << 20 | rank[b]
            related.add(keys[(row[a] >= 0) & (rank[b] >= 0)])
        row, rank = row[row >= 0], rank[row >= 0]
        pairs = [(row[d:], rank[:-d]) for d in (1, 2, 3)] + [
            (row[:-d], rank[d:]) for d in (1, 2, 3)
        ]
        near.add(np.concatenate([(a << 40 | b)[(b >= 0) & (b < 10_000)] for a, b in pairs]))
    blocks = []
    for tally, weight in ((related, 1.0), (near, 0.4)):
        keys, counts = tally.totals()
        _, column = np.unique(keys & (1 << 40) - 1, return_inverse=True)
        kept = np.bincount(column)[column] >= 2 + len(corpus) // 4_000_000
        rows, counts = keys[kept] >> 40, counts[kept]
        contexts, column = np.unique(column[kept], return_inverse=True)
        prior = np.bincount(column, counts) ** 0.75
        pmi = np.log(counts / np.bincount(rows, counts)[rows] / prior[column] * prior.sum())
        rows, column, pmi = rows[pmi > 0], column[pmi > 0], pmi[pmi > 0]
        pmi *= np.sqrt(np.minimum(words.count[rows], 300) / np.bincount(rows, pmi**2)[rows])
        shape = (len(words), len(contexts))
        matrix = sparse.csr_array((pmi.astype(np.float32), (rows, column)), shape)
        basis = np.random.default_rng(0).standard_normal((len(words), 200), np.float32)
        for _ in range(3):
            basis = matrix @ (matrix.T @ basis)
            values, axes = np.linalg.eigh((basis.T @ basis).astype(float))
            real = values > 1e-6 * values.max(initial=0)
            basis = basis @ (axes[:, real] / np.sqrt(values[real])).astype(np.float32)
        basis /= np.maximum(np.linalg.norm(basis, axis=1, keepdims=True), 1e-12)
        blocks.append(basis * np.float32(weight**0.5))
    vector = np.hstack(blocks)
    vector /= np.maximum(np.linalg.norm(vector, axis=1, keepdims=True), 1e-12)
    return {**chosen, "vector": vector}


THIN = 5


def fold_in(relations: Counts, arrays: Arrays, number: int) -> Floats:
    return np.zeros(arrays["vector"].shape[1], np.float32)
