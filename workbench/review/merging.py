"""Merging a file's decisions with the project's. Nothing is overwritten unasked."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.keys import ENTRY, KINDS, Key
from workbench.models.similarity.items import inverse, key_of, pair_of
from workbench.reading.text import normalise
from workbench.review import fields
from workbench.review.agreement import Agreement
from workbench.review.decision_file import STRUCTURED
from workbench.review.edits import moves_for_merge
from workbench.review.journal import Change, Journal, Record, Said
from workbench.review.wording import describe_field, describe_key, describe_value, plural

RELATIONS = {"synonym", "antonym", "broader", "narrower"}


class Offer(NamedTuple):
    change: Change
    row: int | None = None
    """Its number, if it comes from a table."""


@dataclass(frozen=True)
class Conflict:
    """A field of a key for which the project and the file have different values."""

    ours: Said
    theirs: Change
    row: int | None
    attached: tuple[Change, ...] = ()
    """What comes in only with their verdict: its note, its examples ..."""

    @property
    def key(self) -> Key:
        return self.theirs.key

    @property
    def field(self) -> str:
        return self.theirs.field


@dataclass
class ImportPlan:
    name: str
    offers: Sequence[Offer]
    new: list[Change] = field(default_factory=list)
    same: list[Change] = field(default_factory=list)
    conflicting: list[Conflict] = field(default_factory=list)
    contradictory: list[list[Offer]] = field(default_factory=list)
    """Rows of the file that contradict each other. They are never applied."""
    agreement: dict[str, Agreement] = field(default_factory=dict)
    """By kind, over the verdicts that both sides gave on their own, having seen the item."""
    replaced: list[Conflict] = field(default_factory=list)
    touched: set[Key] = field(default_factory=set)
    """These two are filled in by `apply_import`."""

    def counts(self, kind: str | None = None) -> tuple[int, int, int]:
        """The verdicts that are new, the same and conflicting."""
        groups = (self.new, self.same, [conflict.theirs for conflict in self.conflicting])
        new, same, conflicting = (
            sum(c.field == fields.VERDICT and kind in (None, c.key.kind) for c in group)
            for group in groups
        )
        return new, same, conflicting

    @property
    def other_edits(self) -> int:
        """The new notes, examples, senses and so on."""
        return sum(change.field not in (fields.VERDICT, fields.BULK) for change in self.new)

    def lines(self) -> Iterator[str]:
        """A report for the command line."""
        replaced = set(map(id, self.replaced))
        for conflict in self.conflicting:
            ours, theirs, name = conflict.ours, conflict.theirs, conflict.field
            yield (
                f"Conflict{f' in row {conflict.row}' if conflict.row else ''}, "
                f"{'replaced' if id(conflict) in replaced else 'left out'}: "
                f"{describe_key(conflict.key)}: the project's {describe_field(name)} "
                f"{'was' if id(conflict) in replaced else 'is'} {_signed(name, ours)}, "
                f"the file's is {_signed(name, theirs)}."
            )
        for offers in self.contradictory:
            key, name = offers[0].change[:2]
            values = " and ".join(
                _signed(name, change) + (f" in row {row}" if row else "") for change, row in offers
            )
            yield f"Conflict within the file, left out: {describe_key(key)}: {values}."
        for kind, agreement in self.agreement.items():
            yield (
                f"Agreement on {kind}: {agreement.observed:.1%} of "
                f"{plural(agreement.compared, 'item')}, Cohen's kappa {agreement.kappa_text}."
            )
        new, same, conflicting = self.counts()
        others = f", and {plural(self.other_edits, 'other edit')}" if self.other_edits else ""
        yield (
            f"Verdicts in {self.name}: {new:,} new, {same:,} same, "
            f"{conflicting + len(self.contradictory):,} conflicting{others}."
        )
        if len(self.replaced) < len(self.conflicting):
            yield "To let the file win its conflicts, add --on-conflict replace."


def _signed(name: str, said: Said | Change) -> str:
    by = f" ({normalise(said.reviewer)})" if said.reviewer else ""
    return f"“{describe_value(name, said.value or '')}”{by}"


def plan_import(journal: Journal, name: str, offers: Sequence[Offer]) -> ImportPlan:
    plan = ImportPlan(name, offers)
    by_key: dict[Key, dict[str, list[Offer]]] = {}
    for offer in offers:
        by_key.setdefault(offer.change.key, {}).setdefault(offer.change.field, []).append(offer)
    pairs: dict[str, list[tuple[str, str]]] = defaultdict(list)
    clashing = _clashing_offers(by_key)
    for key, offered in by_key.items():
        # A JSON export has no rows, and must come back as it was, contradictions and all.
        if (clash := clashing.get(key)) and clash[0].row:
            if key < _reverse(key):
                plan.contradictory.append(clash)
            continue
        ours, theirs = journal.record(key), _settle(plan, offered)
        if not clash and (mirrored := _contradicted_inverse(journal, key, theirs)):
            plan.conflicting.append(mirrored)
        else:
            _compare(plan, ours, theirs)
        if pair := _independent_verdicts(ours, theirs):
            pairs[key.kind].append(pair)
    plan.agreement = {kind: Agreement.of(pairs[kind]) for kind in KINDS if kind in pairs}
    return plan


def _settle(plan: ImportPlan, offered: dict[str, list[Offer]]) -> dict[str, Offer]:
    """One offer for each field of a key, but none where the file contradicts itself."""
    settled = {}
    for name, (first, *others) in sorted(offered.items(), key=lambda f: f[0] != fields.VERDICT):
        if all(_alike(name, first.change.value, other.change.value) for other in others):
            settled[name] = first
        else:
            plan.contradictory.append(offered[name])
            if name == fields.VERDICT:
                break
    return settled


def _compare(plan: ImportPlan, ours: Record, theirs: dict[str, Offer]) -> None:
    new, differing = [], []
    for name, (change, row) in theirs.items():
        if name not in ours:
            new.append(change)
        elif _alike(name, ours[name].value, change.value):
            plan.same.append(change)
        else:
            # A cell that was edited in a spreadsheet still has the earlier reviewer beside it.
            if row and (change.reviewer, change.time) == ours[name][1:]:
                change = change._replace(reviewer=None, time=None)
            differing.append((change, row))
    for change, row in differing:
        attached: list[Change] = []
        if change.field == fields.VERDICT:
            attached, new = new, []
            if fields.BULK not in theirs:
                attached.append(Change(change.key, fields.BULK, None))
        plan.conflicting.append(Conflict(ours[change.field], change, row, tuple(attached)))
    # A verdict that was given here with the item in view does not turn into one given unseen.
    plan.new += [c for c in new if c.field != fields.BULK or fields.VERDICT not in ours]


def _reverse(key: Key) -> Key:
    return key_of(*reversed(pair_of(key)))


def _clash(one: str | None, other: str | None) -> bool:
    return one != other and {one, other} <= RELATIONS


def _clashing_offers(by_key: dict[Key, dict[str, list[Offer]]]) -> dict[Key, list[Offer]]:
    """Relations that the file contradicts under the other word, with that one's inverse."""
    offers = {
        key: offered[fields.VERDICT][0]
        for key, offered in by_key.items()
        if key.kind == "similarity" and fields.VERDICT in offered
    }
    clashing = {}
    for key, offer in offers.items():
        if other := offers.get(_reverse(key)):
            turned = other.change._replace(key=key, value=inverse(other.change.value or ""))
            if _clash(offer.change.value, turned.value):
                clashing[key] = [offer, Offer(turned, other.row)]
    return clashing


def _contradicted_inverse(journal: Journal, key: Key, theirs: dict[str, Offer]) -> Conflict | None:
    """If we say that vehicle is broader than car, they cannot say that car is the broader."""
    if key.kind != "similarity" or fields.VERDICT not in theirs:
        return None
    reverse, (change, row) = _reverse(key), theirs[fields.VERDICT]
    said = journal.record(reverse).get(fields.VERDICT)
    if said is None or journal.value(key, fields.VERDICT):
        return None
    ours = said._replace(value=inverse(said.value))
    if not _clash(ours.value, change.value):
        return None
    others = (offer.change for offer in theirs.values() if offer.change is not change)
    agreeing = change._replace(key=reverse, value=inverse(change.value or ""))
    return Conflict(ours, change, row, (agreeing, *others))


def _alike(name: str, one: str | None, other: str | None) -> bool:
    if one == other or one is None or other is None:
        return one == other
    if name.startswith(STRUCTURED):
        return bool(json.loads(one) == json.loads(other))
    # Spreadsheets change white space. A reference's name only says where the listing came from.
    return name == fields.REFERENCE or (name == fields.NOTE and normalise(one) == normalise(other))


def _independent_verdicts(ours: Record, theirs: dict[str, Offer]) -> tuple[str, str] | None:
    if fields.VERDICT not in ours or fields.VERDICT not in theirs:
        return None
    one, other = ours[fields.VERDICT], theirs[fields.VERDICT].change
    if fields.BULK in ours or fields.BULK in theirs or one == other[2:]:
        return None
    return one.value, other.value or ""


def apply_import(
    journal: Journal, shown: ImportPlan, take_theirs: Collection[Conflict] = ()
) -> ImportPlan:
    """One undo step: all that is undisputed, and the file's side of the conflicts given.

    The plan is made again, so a decision that was made since the preview is kept as well.
    """
    journal.refresh()
    plan = plan_import(journal, shown.name, shown.offers)
    chosen = {(conflict.key, conflict.field, conflict.ours) for conflict in take_theirs}
    plan.replaced = [c for c in plan.conflicting if (c.key, c.field, c.ours) in chosen]
    changes = [*plan.new, *(c for won in plan.replaced for c in (won.theirs, *won.attached))]
    plan.touched = journal.apply(f"importing {plan.name}", _with_moves(journal, plan, changes))
    return plan


def _with_moves(journal: Journal, plan: ImportPlan, changes: list[Change]) -> list[Change]:
    """When a colleague's merge comes in, our decisions on the variant follow it."""
    merging = [c for c in changes if c.field == fields.MERGED_INTO and c.key.kind == ENTRY]
    offered = {offer.change[:2]: offer.change.value for offer in plan.offers} if merging else {}
    moves = [
        move
        for merge in merging
        for arrival, departure in moves_for_merge(journal, merge.key, merge.value or "")
        if departure[:2] not in offered
        if offered.get(arrival[:2]) in (None, arrival.value)
        for move in (arrival, departure)
    ]
    return [*changes, *moves]
