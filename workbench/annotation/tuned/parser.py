"""spaCy's greedy arc-eager parser, which also finds the sentences.

It follows Honnibal and Johnson (2015), where a move may repair an earlier one: a left arc replaces
a head, and reducing a word that has no head puts it back in the buffer.
"""

from collections import deque
from typing import Any

import numpy as np
from numba import njit

from workbench.annotation.tuned.network import layers, packed
from workbench.annotation.tuned.product import (
    COLUMNS_OF_ONE_ROW,
    Matrix,
    affine,
    multiply_one_row,
    pack,
)
from workbench.tokens import Ints, Mask, Strings

SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
_MOVE_LETTERS = "SDLRB"
# The rows of the table that the parser fills, a column a token.
HEAD, ACTION, STARTS, LEFT_EDGE, LEFT_CHILD, RIGHT_CHILD, SIBLING, PUT_BACK, BROKEN = range(9)
NONE = -1
CONTEXT = 8
"""How many tokens a move is chosen by."""


class Parser:
    def __init__(self, parser: Any) -> None:
        narrowing, output = layers(parser.model, "linear")
        (lower,) = layers(parser.model, "precomputable_affine")
        self._narrowing = packed(narrowing)
        # As in the encoder, each of the two pieces becomes one run of outputs.
        w = lower.get_param("W").transpose(0, 2, 1, 3).reshape(-1, lower.get_dim("nI"))
        self._lower = pack(w, np.zeros(len(w), np.float32))
        self._absent = lower.get_param("pad")[0].transpose(0, 2, 1).ravel()
        self._bias = lower.get_param("b").T.ravel()
        self._output = packed(output, COLUMNS_OF_ONE_ROW)
        actions = [parser.moves.get_class_name(n) for n in range(parser.moves.n_moves)]
        self._moves = np.array([_MOVE_LETTERS.index(action[0]) for action in actions])
        self._labels = [*(action[2:] for action in actions), "ROOT"]

    def parse(self, encoded: Matrix, is_word: Mask, split: bool) -> Ints:
        """Parse each run of words. Gives the rows HEAD (an offset), ACTION and STARTS."""
        # What a token adds to the hidden layer from each place of the context.
        terms = affine(affine(encoded, self._narrowing), self._lower)
        table = np.full((BROKEN + 1, len(is_word)), NONE)
        table[HEAD], table[STARTS], table[LEFT_EDGE] = 0, 0, np.arange(len(is_word))
        edges = np.flatnonzero(is_word[1:] != is_word[:-1]) + 1
        _parse_runs(terms, self._absent, self._bias, self._output, self._moves, edges, split, table)
        return table[: STARTS + 1, is_word]

    def label(self, head: Ints, action: Ints) -> tuple[Ints, Strings]:
        """The final heads and labels.

        The parser cannot cross arcs. It marks a word that belongs further down as "label||label of
        its true head" (Nivre and Nilsson 2005), and that head is then sought breadth first.
        """
        labels = Strings(self._labels, np.where(head == 0, len(self._labels) - 1, action))
        parent = (np.arange(len(head)) + head).astype(np.int32)
        by_parent = np.argsort(parent, kind="stable")
        first_child = np.concatenate([[0], np.bincount(parent, minlength=len(head)).cumsum()])
        final, moved = head.copy(), set()
        for row in np.flatnonzero(labels.where(lambda label: "||" in label)).tolist():
            wanted = self._labels[labels.codes[row]].partition("||")[2]
            queue = deque([parent[row]])
            while queue and row not in moved:
                above = queue.popleft()
                for child in by_parent[first_child[above] : first_child[above + 1]].tolist():
                    if child in (row, above) or child in moved:
                        continue
                    label = self._labels[labels.codes[child]]
                    if (label.partition("||")[0] if child < row else label) == wanted:
                        final[row] = child - row
                        moved.add(row)
                        break
                    queue.append(child)
        return final, Strings([label.partition("||")[0] for label in self._labels], labels.codes)


@njit(cache=True)
def _parse_runs(
    terms: Matrix,
    absent: Matrix,
    bias: Matrix,
    output: Matrix,
    moves: Ints,
    edges: Ints,
    split: bool,
    table: Ints,
) -> None:
    size = len(bias)
    hidden = np.empty((1, size), np.float32)
    scores = np.empty((1, len(output) * COLUMNS_OF_ONE_ROW), np.float32)
    context, allowed = np.empty(CONTEXT, np.int64), np.empty(BREAK + 1, np.int64)
    # The stack grows from the left of one array, and the buffer shrinks to its right.
    tokens = np.empty(len(terms), np.int64)
    for run in range(0, len(edges), 2):
        front, end, depth = edges[run], edges[run + 1], 0
        for token in range(front, end):
            tokens[token] = token
        while depth or front < end:
            top = tokens[depth - 1] if depth else NONE
            first = tokens[front] if front < end else NONE
            second = tokens[front + 1] if front + 1 < end else NONE
            context[0], context[1], context[2] = first, second, top
            context[3] = tokens[depth - 2] if depth > 1 else NONE
            context[4] = tokens[depth - 3] if depth > 2 else NONE
            context[5] = table[LEFT_CHILD, first] if first != NONE else NONE
            context[6] = table[LEFT_CHILD, top] if depth else NONE
            context[7] = table[RIGHT_CHILD, top] if depth else NONE

            can_attach = (depth > 0) & (first != NONE) & (table[BROKEN, first] == NONE)
            can_shift = can_attach & (second != NONE) & (table[PUT_BACK, first] == NONE)
            allowed[SHIFT] = (depth == 0) | can_shift
            allowed[REDUCE] = (depth > 0) & (split | (depth > 1) | (first == NONE))
            allowed[LEFT] = allowed[RIGHT] = can_attach
            allowed[BREAK] = (
                split & (second != NONE) & (second == first + 1) & (table[BROKEN, second] == NONE)
            )

            _hidden_layer(terms, absent, bias, context, hidden[0])
            for panel in range(len(output)):
                multiply_one_row(hidden, 0, output, panel, scores, 0)
            action, best = NONE, np.float32(0)
            for n in range(len(moves)):
                if allowed[moves[n]] and (action == NONE or scores[0, n] > best):
                    action, best = n, scores[0, n]

            move = moves[action]
            if move == BREAK:
                table[BROKEN, second] = 1
            elif move == LEFT:
                if table[HEAD, top]:
                    table[RIGHT_CHILD, top + table[HEAD, top]] = table[SIBLING, top]
                table[HEAD, top], table[ACTION, top] = first - top, action
                table[LEFT_CHILD, first], table[LEFT_EDGE, first] = top, table[LEFT_EDGE, top]
                table[PUT_BACK, first] = NONE
                depth -= 1
            elif move == REDUCE:
                depth -= 1
                if depth == 0:
                    table[STARTS, table[LEFT_EDGE, top]] = 1
                elif not table[HEAD, top]:
                    front -= 1
                    tokens[front], table[PUT_BACK, top] = top, 1
            else:
                if move == RIGHT:
                    table[HEAD, first], table[ACTION, first] = top - first, action
                    table[SIBLING, first] = table[RIGHT_CHILD, top]
                    table[RIGHT_CHILD, top] = first
                tokens[depth] = first
                depth, front = depth + 1, front + 1


@njit(cache=True)
def _hidden_layer(terms: Matrix, absent: Matrix, bias: Matrix, context: Ints, y: Matrix) -> None:
    """Sum the context's terms, and leave the greater of the two pieces in the first half of y."""
    size = len(bias)
    for j in range(size):
        y[j] = bias[j]
    for place in range(CONTEXT):
        term = (absent if context[place] == NONE else terms[context[place]])[place * size :]
        for j in range(size):
            y[j] += term[j]
    second = y[size // 2 :]
    for j in range(size // 2):
        y[j] = max(y[j], second[j])
