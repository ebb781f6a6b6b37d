"""Reading a query: plain words, or the core of the Corpus Query Language."""

import re
from dataclasses import dataclass
from typing import NoReturn

from workbench.errors import WorkbenchError
from workbench.reading.text import normalise

ATTRIBUTES = ("word", "lemma", "pos", "tag", "dep")
LONGEST_QUERY = 2_000
DEEPEST_BRACKETS = 30
# No sentence is longer, so no larger count can make a difference.
UNBOUNDED = 1 << 15


class QueryError(WorkbenchError):
    def __init__(self, query: str, place: int, problem: str) -> None:
        where = f"at “{query[place : place + 20]}”" if query[place:].strip() else "at its end"
        super().__init__(f"The query is wrong at character {place + 1}, {where}: {problem}.")
        self.place = place


@dataclass(frozen=True)
class Matches:
    """An attribute's whole value matches a regular expression."""

    attribute: str
    pattern: re.Pattern[str]


@dataclass(frozen=True)
class Spelt:
    """An attribute is this text, in any letter case."""

    attribute: str
    text: str


@dataclass(frozen=True)
class Not:
    test: "Test"


@dataclass(frozen=True)
class All:
    tests: tuple["Test", ...]


@dataclass(frozen=True)
class Some:
    tests: tuple["Test", ...]


Test = Matches | Spelt | Not | All | Some


@dataclass(frozen=True)
class Token:
    test: Test


@dataclass(frozen=True)
class Run:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Choice:
    options: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    pattern: "Pattern"
    least: int
    most: int


Pattern = Token | Run | Choice | Repeat


def parse_query(query: str) -> Pattern:
    """A query with a square bracket or a double quote is CQL; any other is plain words."""
    if len(query) > LONGEST_QUERY:
        raise QueryError(query, LONGEST_QUERY, f"keep it under {LONGEST_QUERY:,} characters")
    if not normalise(query):
        raise WorkbenchError("The query is empty: give a word, a phrase or a pattern.")
    if not re.search('[][“”„"]', query):
        return _phrase(query)
    pattern = _Parser(query).whole()
    if shortest(pattern) == 0:
        raise QueryError(query, 0, "every part is optional, so make one of them required")
    return pattern


def shortest(pattern: Pattern) -> int:
    """The fewest tokens that a match can have."""
    match pattern:
        case Token():
            return 1
        case Run(parts):
            return sum(map(shortest, parts))
        case Choice(options):
            return min(map(shortest, options))
        case Repeat(inner, least, _):
            return least * shortest(inner)


def _phrase(text: str) -> Pattern:
    return Run(tuple(map(_word, normalise(text).split())))


def _word(text: str) -> Pattern:
    """A form or a lemma, also where the tokeniser cut it: "don't", "l'eau", "well-known"."""
    if "*" in text and text.strip("*"):
        wild = re.compile(".*".join(map(re.escape, re.split(r"\*+", text))), re.IGNORECASE)
        return Token(Some((Matches("word", wild), Matches("lemma", wild))))
    options: list[Pattern] = [
        Token(Some(tuple(Spelt(a, text) for a in ("word", "lemma", "written"))))
    ]
    cuts = (r"(?i)\w+?(?=n't)|n't|^can(?=not$)|'\w+|\w+|\S", r"\w+'?|\S")
    for pieces in sorted({tuple(re.findall(cut, text)) for cut in cuts} - {(text,)}):
        options.append(Run(tuple(Token(Spelt("word", piece)) for piece in pieces)))
    return Choice(tuple(options)) if len(options) > 1 else options[0]


class _Parser:
    """choice: run ("|" run)*     run: (item count?)+     item: [test] | "text" | (choice) | word
    test: all ("|" all)*          all: one ("&" one)*     one: !one | (test) | name op "value"
    """

    def __init__(self, query: str) -> None:
        self.typed = query
        self.text = re.sub("[“”„]", '"', query) if '"' not in query else query
        self.at = self.depth = 0

    def whole(self) -> Pattern:
        pattern = self.choice()
        if not self.sees(r"\Z"):
            self.fail("this closes a bracket that was never opened")
        return pattern

    def choice(self) -> Pattern:
        options = [self.run()]
        while self.take(r"\|"):
            options.append(self.run())
        return Choice(tuple(options)) if len(options) > 1 else options[0]

    def run(self) -> Pattern:
        parts = [self.counted(self.item())]
        while not self.sees(r"[|)\]]|\Z"):
            parts.append(self.counted(self.item()))
        return Run(tuple(parts))

    def item(self) -> Pattern:
        if self.take(r"\[\s*\]"):
            return Token(All(()))
        if self.take(r"\["):
            test = self.test()
            self.expect(r"\]", "close the token with ], or join tests with & or |")
            return Token(test)
        if self.open():
            pattern = self.choice()
            self.close()
            return pattern
        if phrase := self.take(r'''"([\w'-]+(?: +[\w'-]+)+)"'''):
            return _phrase(phrase[1])
        if self.sees('"'):
            return Token(Matches("word", self.value()))
        if self.sees(r"\w+\s*!?="):
            self.fail('put the test in square brackets, as in [lemma="go"]')
        word = self.expect(
            r'[^\s\[\]()|"{}*+?&=]+', 'expected a word, or a token such as [pos="NOUN"]'
        )
        return _phrase(word[0])

    def counted(self, pattern: Pattern) -> Pattern:
        if sign := self.take(r"[?*+]"):
            return Repeat(pattern, int(sign[0] == "+"), 1 if sign[0] == "?" else UNBOUNDED)
        if not self.sees(r"\{"):
            return pattern
        start = self.at
        count = self.expect(
            r"\{(?=[\s,]*\d)\s*(\d*)\s*(,?)\s*(\d*)\s*\}", "write a count as {2} or {0,3}"
        )
        least = int(count[1] or 0)
        most = int(count[3] or UNBOUNDED) if count[2] else least
        if most < least or (count[3] and not count[2]):
            self.at = start
            self.fail("give the smaller count, a comma and the larger one")
        return Repeat(pattern, min(least, UNBOUNDED), min(most, UNBOUNDED))

    def test(self) -> Test:
        tests = [self.all()]
        while self.take(r"\|"):
            tests.append(self.all())
        return Some(tuple(tests)) if len(tests) > 1 else tests[0]

    def all(self) -> Test:
        tests = [self.one()]
        while self.take("&"):
            tests.append(self.one())
        return All(tuple(tests)) if len(tests) > 1 else tests[0]

    def one(self) -> Test:
        negated = False
        while self.take("!"):
            negated = not negated
        if self.open():
            test = self.test()
            self.close()
        else:
            names = ", ".join(ATTRIBUTES)
            name = self.expect(rf"(?i:{'|'.join(ATTRIBUTES)})\b", f"expected one of {names}")
            negated ^= self.expect("!=|=", "expected = or !=")[0] == "!="
            test = Matches(name[0].lower(), self.value())
        return Not(test) if negated else test

    def value(self) -> re.Pattern[str]:
        problem = "this quote is never closed" if self.sees('"') else "put the value in quotes"
        quoted = self.expect(r""""((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)\'""", problem)
        flags = re.IGNORECASE if self.take("%c") else re.NOFLAG
        try:
            return re.compile(normalise(quoted[0][1:-1]), flags)
        except (re.error, OverflowError, RecursionError) as error:
            self.at = quoted.start() + 1 + (getattr(error, "pos", 0) or 0)
            self.fail(
                f"that is no regular expression ({getattr(error, 'msg', 'it is too large')}); "
                "put \\ before a character that stands for itself"
            )

    def open(self) -> bool:
        opened = self.take(r"\(") is not None
        self.depth += opened
        if self.depth > DEEPEST_BRACKETS:
            self.fail("there are too many brackets inside brackets")
        return opened

    def close(self) -> None:
        self.expect(r"\)", "close the bracket with )")
        self.depth -= 1

    def sees(self, expression: str) -> re.Match[str] | None:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return re.compile(expression).match(self.text, self.at)

    def take(self, expression: str) -> re.Match[str] | None:
        if found := self.sees(expression):
            self.at = found.end()
        return found

    def expect(self, expression: str, problem: str) -> re.Match[str]:
        return self.take(expression) or self.fail(problem)

    def fail(self, problem: str) -> NoReturn:
        raise QueryError(self.typed, self.at, problem)
