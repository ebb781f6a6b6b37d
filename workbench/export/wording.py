"""How items are headed and summed up, in the formats that hold them as text."""

from workbench.export.entry import UNREVIEWED, Item

RELATED = {
    "accept": "similar",
    "synonym": "synonym",
    "antonym": "antonym",
    "broader": "broader",
    "narrower": "narrower",
}
"""By the relation of a similarity fact."""


def role(item: Item) -> str:
    """What the item is to its headword: "frame", "preposition", "object", "synonym" ..."""
    match item.kind:
        case "frames":
            return "frame"
        case "compounds":
            return "compound"
        case "similarity":
            return RELATED[item.fact.relation]
    return item.fact.relation


def figures(item: Item) -> str:
    """As "412 (31%)". A similar word's count is of no use to a reader."""
    count, share = item.fact.count, item.fact.share
    if item.kind == "similarity":
        return ""
    if not share:
        return f"{count}"
    return f"{count} ({share:.0%})" if share >= 0.01 else f"{count} (under 1%)"


def notation(item: Item) -> str:
    """The frame, class or preposition, where the label does not spell it out."""
    fact = item.fact
    return fact.value if item.kind == "frames" or fact.value not in fact.label else ""


def summary(item: Item) -> str:
    """All but its examples, on a line."""
    parts = [item.fact.label]
    if spelt := item.kind != "compounds" and notation(item):
        parts.append(f"[{spelt}]")
    if members := unnamed_members(item):
        parts.append(f"({members})")
    if counted := figures(item):
        parts.append(f"× {counted}")
    if item.unreviewed:
        parts.append(f"[{UNREVIEWED}]")
    if item.note:
        parts.append(f"— {item.note}")
    return " ".join(parts)


def unnamed_members(item: Item) -> str:
    """The nouns of a class, unless its label has them."""
    members, label = item.fact.members, item.fact.label
    return "" if all(member in label for member in members[:2]) else ", ".join(members)
