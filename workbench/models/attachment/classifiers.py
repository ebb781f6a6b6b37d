"""Two classifiers of cases. scikit-learn fits them, and numpy alone applies them."""

import numpy as np

from workbench.arrays import Arrays
from workbench.corpus.store import Corpus
from workbench.counting import top
from workbench.models.attachment.counts import PREPOSITIONS
from workbench.models.attachment.survey import Quads
from workbench.models.attachment.terms import CLASSES, TOPICS
from workbench.models.vectors import WordVectors
from workbench.tokens import Floats, Ints, Mask

BITS_PER_NAT = 1.4427
WIDTH, HIDDEN = 48, 64
NAMED_PREPOSITIONS = 40
BATCH, LEARNING_RATE, LESSONS = 256, 0.003, 30
SHOWN, MOST_ROUNDS = 900_000, 3
"""The network sees so many examples, each at most so many times."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def features(cases: Quads, classes: Ints, bits: int) -> Ints:
    """A row a feature: combinations of each case's words and classes, hashed to so many bits."""
    v, n, p, o = (column.astype(np.uint64) for column in cases)
    (n1, n2, n3), (o1, o2, o3) = (
        classes[:, w].astype(np.uint64) for w in (cases.noun, cases.object)
    )
    with_preposition = [
        *((), (v,), (n,), (o,), (v, o), (n, o), (v, n)),
        *((n1,), (n2,), (n3,), (o1,), (o2,), (o3,), (v, o1), (n, o1), (v, n1), (n1, o1)),
    ]
    combinations = [(v,), (n,), (n1,), (v, n), *((p, *rest) for rest in with_preposition)]
    hashed = np.empty((len(combinations), len(p)), np.int32)
    for number, (first, *others) in enumerate(combinations):
        mixed = (first + np.uint64(number + 1 << 32)) * _MIXER
        for column in others:
            mixed = (mixed ^ mixed >> np.uint64(29) ^ column) * _MIXER
        hashed[number] = mixed >> np.uint64(64 - bits)
    return hashed


def design_matrix(hashed: Ints, size: int) -> object:
    from scipy.sparse import csr_array

    starts = np.arange(0, hashed.size + 1, len(hashed), dtype=np.int32)
    cells = (np.ones(hashed.size, np.float32), hashed.T.ravel(), starts)
    return csr_array(cells, (hashed.shape[1], size))


def fit_words(cases: Quads, is_verb: Mask, classes: Ints) -> Floats:
    """Logistic regression on `features`; gives a weight in bits for each."""
    bits = min(len(is_verb).bit_length() + 5, 22)
    if is_verb.all() or not is_verb.any():
        return np.zeros(2, np.float32)
    from sklearn.linear_model import SGDClassifier

    classifier = SGDClassifier(
        "log_loss",
        alpha=1e-7,
        learning_rate="constant",
        eta0=0.1,
        max_iter=2,
        tol=None,
        average=True,
        fit_intercept=False,
        random_state=0,
    )
    classifier.fit(design_matrix(features(cases, classes, bits), 1 << bits), is_verb)
    weights: Floats = (BITS_PER_NAT * classifier.coef_[0]).astype(np.float32)
    return weights


def by_words(weights: Floats, cases: Quads, classes: Ints) -> Floats:
    odds: Floats = weights[features(cases, classes, len(weights).bit_length() - 1)].sum(axis=0)
    return odds


def fit_vectors(
    corpus: Corpus, vectors: Arrays, cases: Quads, is_verb: Mask, topic: Ints
) -> Arrays:
    """A network with one hidden layer, on the words' vectors and classes, and the preposition.

    It is stored as each input's contribution to the hidden layer, so that applying it is a sum.
    """
    if is_verb.all() or not is_verb.any():
        return {}
    from sklearn.neural_network import MLPClassifier

    lookup = WordVectors(vectors)
    verb_row, verbs = _shortened(corpus, lookup, "verb", cases.verb)
    noun_row, nouns = _shortened(corpus, lookup, "noun", cases.noun)
    named = top(np.bincount(cases.preposition, minlength=PREPOSITIONS), NAMED_PREPOSITIONS)
    topics = 2 * np.eye(TOPICS, dtype=np.float32)
    inputs = [
        verbs,
        nouns,
        nouns,
        3 * np.eye(PREPOSITIONS, dtype=np.float32)[:, named],
        topics,
        topics,
    ]

    network = MLPClassifier(
        (HIDDEN,), learning_rate_init=LEARNING_RATE, shuffle=False, random_state=0
    )
    generator = np.random.default_rng(0)
    rounds = min(-(-SHOWN // len(is_verb)), MOST_ROUNDS)
    order = np.concatenate([generator.permutation(len(is_verb)) for _ in range(rounds)])[:SHOWN]
    states = []
    for some in np.array_split(order, min(LESSONS, -(-len(order) // BATCH))):
        rows = _input_rows(cases.take(some), verb_row, noun_row, topic)
        matrix = np.hstack([table[row] for table, row in zip(inputs, rows, strict=True)])
        network.batch_size = min(BATCH, len(some))
        network.partial_fit(matrix, is_verb[some], classes=[False, True])
        states.append([array.copy() for array in (*network.coefs_, *network.intercepts_)])
    # The mean of the later states is free of the noise of the last few steps.
    later = zip(*states[len(states) // 2 :], strict=True)
    first_layer, output, hidden_bias, output_bias = (np.mean(arrays, axis=0) for arrays in later)

    edges = np.cumsum([table.shape[1] for table in inputs])[:-1]
    layers = zip(inputs, np.split(first_layer, edges), strict=True)
    return {
        **{f"input_{place}": table @ weights for place, (table, weights) in enumerate(layers)},
        "verb_row": verb_row,
        "noun_row": noun_row,
        "hidden_bias": hidden_bias,
        "output": BITS_PER_NAT * output[:, 0],
        "output_bias": BITS_PER_NAT * output_bias,
    }


def by_vectors(network: Arrays, cases: Quads, topic: Ints) -> Floats:
    if "output" not in network:
        return np.zeros(len(cases.verb), np.float32)
    hidden = np.tile(network["hidden_bias"], (len(cases.verb), 1))
    for place, rows in enumerate(
        _input_rows(cases, network["verb_row"], network["noun_row"], topic)
    ):
        hidden += network[f"input_{place}"].take(rows, axis=0)
    odds: Floats = np.maximum(hidden, 0) @ network["output"] + network["output_bias"]
    return odds


def _input_rows(cases: Quads, verb_row: Ints, noun_row: Ints, topic: Ints) -> list[Ints]:
    words = [verb_row[cases.verb], noun_row[cases.noun], noun_row[cases.object]]
    return [*words, cases.preposition, topic[cases.noun], topic[cases.object]]


def _shortened(corpus: Corpus, lookup: WordVectors, pos: str, used: Ints) -> tuple[Ints, Floats]:
    """Each term's row, and the vectors on the axes along which the used terms differ most."""
    rows = np.append(
        np.full(len(CLASSES), -1), lookup.rows(np.arange(len(corpus.lemma.values)), pos)
    )
    known, rows[rows >= 0] = np.unique(rows[rows >= 0], return_inverse=True)
    vectors = lookup.vector[known]
    weight = np.sqrt(np.bincount(rows[used] + 1, minlength=len(known) + 1)[1:], dtype=np.float32)
    vectors = vectors - weight @ vectors / max(weight.sum(), 1)
    axes = np.linalg.eigh((vectors.T * weight) @ vectors)[1][:, -WIDTH:]
    short = np.pad(vectors @ axes, ((0, 1), (0, 0)))
    short *= 4 / np.maximum(np.linalg.norm(short, axis=1, keepdims=True), 1e-6)
    return rows.astype(np.int32), short.astype(np.float32)
