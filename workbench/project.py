"""The one door to a project, for the window, the command line and scripts."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from workbench.building.cache import Cache
from workbench.building.manifest import FILE, Manifest, Source, is_project
from workbench.building.request import Listener, Report, Request
from workbench.corpus.concordance import Hits
from workbench.corpus.lemmas import Lemmatiser
from workbench.corpus.lines import Lines
from workbench.corpus.store import Corpus
from workbench.errors import NotReady, WorkbenchError
from workbench.files import UNFINISHED
from workbench.keys import KINDS, SETTINGS, Key
from workbench.models.measures import Measures
from workbench.models.model import Knowledge, Model, Settings
from workbench.models.registry import model_class
from workbench.review import database, fields
from workbench.review.edits import Edits, merges
from workbench.review.journal import Change, Journal
from workbench.review.knowledge import values_of

if TYPE_CHECKING:
    import pandas as pd

    from workbench.building.background import BackgroundBuild
    from workbench.export.entry import Entry, Headword
    from workbench.review.merging import Conflict, ImportPlan
    from workbench.review.proposals import Proposals

DEFAULTS = Settings()
AnyPath = str | os.PathLike[str]


class Project:
    """A folder with a corpus and decisions. Queries may run in several threads at once."""

    def __init__(self, folder: Path, *, interactive: bool) -> None:
        self.folder = folder
        self.manifest = Manifest.load(folder)
        self.journal = Journal(folder)
        self.edits = Edits(self.journal)
        self._interactive = interactive
        self._use(self.manifest.cache_folder(merges(self.journal)))

    @classmethod
    def open(cls, folder: AnyPath, *, interactive: bool = False) -> Self:
        """Whatever is missing from the cache is computed when it is asked for.

        An `interactive` project never keeps its caller waiting for a build's work. It raises
        NotReady instead, follows a build or a merge only on `reload`, and learns only on `study`.
        """
        return cls(Path(folder).absolute(), interactive=interactive)

    @classmethod
    def create(cls, folder: AnyPath, *, interactive: bool = False) -> Self:
        """Open the project in a folder, making one if the folder is empty or missing."""
        path = Path(folder).absolute()
        if not is_project(path):
            if path.is_file() or any(
                not entry.name.startswith(".") and not entry.name.endswith(UNFINISHED)
                for entry in path.glob("*")
            ):
                raise WorkbenchError(
                    f"“{path}” is not a project (it has no {FILE}) and is not an empty folder: "
                    "give a new folder for the project, and then the texts."
                )
            path.mkdir(parents=True, exist_ok=True)
            Manifest(path).save()
        return cls(path, interactive=interactive)

    @staticmethod
    def restore(folder: AnyPath) -> None:
        """Replace damaged decisions with the newest sound backup."""
        database.restore(Manifest.load(Path(folder)).folder)

    def close(self) -> None:
        self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Building

    def build(
        self, inputs: Iterable[AnyPath] = (), progress: Listener | None = None, **options: Any
    ) -> Report:
        """Add files or folders and bring everything up to date; `Request` has the options."""
        from workbench.building.build import build

        request = Request([Path(path) for path in inputs], **options)
        try:
            return build(self.folder, request, progress or (lambda _: None))
        finally:
            self.reload()

    def start_build(self, request: Request) -> BackgroundBuild:
        from workbench.building.background import BackgroundBuild

        return BackgroundBuild(self.folder, request)

    def reload(self) -> None:
        """Take in what a build has made. The old corpus serves until the new one is there."""
        self.manifest = Manifest.load(self.folder)
        folder = self.manifest.cache_folder(merges(self.journal))
        if folder == self._cache.folder:
            return
        keep_old = self._interactive and self.manifest.origins() and not Cache(folder).corpus()
        if not keep_old:
            self._use(folder)

    @property
    def stale(self) -> bool:
        """Whether a build with no inputs has something to do."""
        if self.manifest.unfinished or not self.manifest.origins():
            return self.manifest.unfinished
        current = self._cache.folder == self.manifest.cache_folder(merges(self.journal))
        return not (current and all(map(self.ready, KINDS)))

    def ready(self, what: str) -> bool:
        """Whether "corpus", or a kind's default method, can be used without computing."""
        tables = () if what == "corpus" else model_class(what).tables
        return self._cache.corpus() is not None and all(map(self._cache.has, tables))

    def _use(self, folder: Path) -> None:
        from workbench.building.pool import compute_table_apart

        self._cache = Cache(folder, compute_table_apart if self._interactive else None)
        self._merges = merges(self.journal)
        self._proposals: dict[str, Proposals] = {}
        self._lemmatiser: Lemmatiser | None = None

    # The corpus

    @property
    def language(self) -> str | None:
        return self.manifest.language

    @property
    def sources(self) -> list[Source]:
        return self.manifest.sources

    @property
    def corpus(self) -> Corpus:
        if not self._interactive and self._merges != merges(self.journal):
            self.reload()
        if self._cache.corpus() is None and not self._interactive:
            from workbench.building.columns import assemble_columns

            self.reload()
            assemble_columns(self.manifest, self._merges)
        if (corpus := self._cache.corpus()) is None:
            if self.manifest.origins() or self.manifest.unfinished:
                raise NotReady("The corpus is not built yet: finish it with `workbench build`.")
            raise NotReady("The project has no text yet: add some with `workbench build`.")
        return corpus

    @property
    def lemmatise(self) -> Lemmatiser:
        """Brings a typed word to the form that keys have, with or without a corpus."""
        try:
            corpus = self.corpus
        except NotReady:
            return Lemmatiser(None)
        if self._lemmatiser is None:
            self._lemmatiser = Lemmatiser(corpus)
        return self._lemmatiser

    def search(self, query: str) -> Hits:
        """Plain words or CQL; the hits come in corpus order."""
        return Hits.of(self.corpus, query)

    def info(self) -> dict[str, Any]:
        corpus = self.corpus if self.manifest.origins() else None
        return {
            "documents": corpus.document_count if corpus else 0,
            "sentences": corpus.sentence_count if corpus else 0,
            "tokens": len(corpus) if corpus else 0,
            "decisions": sum(len(self.verdicts(kind)) for kind in KINDS),
            "skipped": [
                {"file": skipped.file, "reason": skipped.reason}
                for source in self.sources
                for skipped in source.skipped
            ],
            "language": self.language,
            "repeated_paragraphs": int(corpus.repeated.sum()) if corpus else 0,
        }

    # The models

    def proposals(self, kind: str) -> Proposals:
        from workbench.review.proposals import Proposals

        corpus = self.corpus
        if kind not in self._proposals:
            if self._interactive and not self.ready(kind):
                raise NotReady("This model has not been computed yet.")
            model = model_class(kind)(corpus, self._cache.load)
            self._proposals[kind] = Proposals(
                model, self.journal, self._cache.folder, patient=not self._interactive
            )
        return self._proposals[kind]

    def model(self, kind: str) -> Model:
        """For what only one model can do; pass it `knowledge(kind)`."""
        return self.proposals(kind).model

    def earlier_model(self, kind: str) -> Model | None:
        """The model as it was before text was last added, while the cache still has it."""
        cache = Cache(self.folder / "cache" / (self.manifest.earlier or "none"))
        corpus, model = cache.corpus(), model_class(kind)
        return model(corpus, cache.load) if corpus and all(map(cache.has, model.tables)) else None

    def knowledge(self, kind: str) -> Knowledge:
        return self.proposals(kind).knowledge()

    def study(self, kind: str) -> bool:
        """Run a model's slow learning from the verdicts; true if it may now rank differently."""
        return self.proposals(kind).study()

    def candidates(
        self,
        kind: str,
        headword: str | None = None,
        pos: str | None = None,
        settings: Settings = DEFAULTS,
        *,
        everything: bool = False,
        limit: int | None = None,
    ) -> pd.DataFrame:
        """`kind headword pos item verdict count score proposed label`, then the model's own.

        What the model proposes and what has been decided, best first; with `everything`, also
        what fell below the threshold. A decided key that the corpus lacks has count 0.
        """
        return self.proposals(kind).candidates(headword, pos, settings, everything)[:limit]

    def evidence(self, key: Key, settings: Settings = DEFAULTS) -> Lines:
        """The lines that were counted for a key, or an entry's own, in corpus order."""
        if key.kind not in KINDS:
            return Lines(self.corpus.occurrences(key.headword, key.pos)[:, None], (key.pos,))
        return self.model(key.kind).evidence(key, settings)

    def examples(self, key: Key, settings: Settings = DEFAULTS) -> Lines:
        """The evidence, with the lines that would make good dictionary examples first."""
        from workbench.corpus.examples import best_first

        return best_first(self.corpus, self.evidence(key, settings))

    def score(self, kind: str, rows: pd.DataFrame, settings: Settings = DEFAULTS) -> pd.DataFrame:
        return self.proposals(kind).score(rows, settings)

    def evaluate(
        self, kind: str, gold: pd.DataFrame, settings: Settings = DEFAULTS, f_weight: float = 0.5
    ) -> Measures:
        return self.proposals(kind).evaluate(gold, settings, f_weight)

    @staticmethod
    def read_rows(path: AnyPath, required: Sequence[str]) -> pd.DataFrame:
        """A CSV, TSV or XLSX file with a header, for `score` and `evaluate`; all cells are text.

        The columns are named in lower case; `attrs["headers"]` has the names as they were typed.
        """
        import pandas as pd

        from workbench.reading.tables import read_table

        table = read_table(Path(path), required)
        rows = pd.DataFrame(table.rows, table.numbers, table.columns, dtype=object)
        rows.attrs["headers"] = table.headers
        return rows

    def settings(self, kind: str) -> Settings:
        """The method and options that the user chose in the window."""
        try:
            stored = self.journal.value(Key(SETTINGS, "", "", kind), SETTINGS)
            return Settings(**json.loads(stored or "{}"))
        except (ValueError, TypeError):
            return DEFAULTS

    def keep_settings(self, kind: str, settings: Settings) -> None:
        change = Change(Key(SETTINGS, "", "", kind), SETTINGS, json.dumps(asdict(settings)))
        self.journal.apply(SETTINGS, [change], undoable=False)

    # The decisions

    def verdicts(self, kind: str) -> dict[Key, str]:
        return values_of(self.journal.records(kind), fields.VERDICT)

    # The lexicon

    def entries(
        self,
        headwords: Iterable[Headword] | None = None,
        kinds: Collection[str] = KINDS,
        draft: bool = False,
    ) -> list[Entry]:
        """What is accepted under these (lemma, pos) pairs; a draft adds the open proposals."""
        from workbench.export.composition import compose

        return compose(self, headwords, kinds, draft)

    def export(
        self,
        path: AnyPath,
        format: str | None = None,
        *,
        headwords: Iterable[Headword] | None = None,
        kinds: Collection[str] = KINDS,
        draft: bool = False,
    ) -> int:
        """Gives the number of entries written. The format defaults to that of the ending."""
        from workbench.export.exporting import export

        own = [self.folder / name for name in (FILE, database.FILE, database.BACKUPS)]
        own += [self.folder / "corpus", self.folder / "cache"]
        own += [Path(source.path) for source in self.sources if source.path]
        return export(self, Path(path), format, headwords, kinds, draft, map(Path.resolve, own))

    def preview_import(self, path: AnyPath) -> ImportPlan:
        """What importing a JSON export or a table of decisions would do."""
        from workbench.review.importing import preview_import

        return preview_import(self, Path(path))

    def apply_import(self, plan: ImportPlan, take_theirs: Collection[Conflict] = ()) -> ImportPlan:
        """Merge what is undisputed, and the file's side of these conflicts, in one undo step."""
        from workbench.review.merging import apply_import

        return apply_import(self.journal, plan, take_theirs)

    def import_decisions(self, path: AnyPath, on_conflict: str = "keep") -> ImportPlan:
        if on_conflict not in ("keep", "replace"):
            raise WorkbenchError(f"“{on_conflict}” settles no conflict: use keep or replace.")
        plan = self.preview_import(path)
        return self.apply_import(plan, plan.conflicting if on_conflict == "replace" else ())

    def import_reference(self, path: AnyPath) -> int:
        """Take in an existing dictionary for `revision`; gives the number of its items."""
        from workbench.review.reference import listed_keys, set_reference

        keys = listed_keys(self, Path(path))
        set_reference(self.journal, Path(path).name, keys)
        return len(keys)

    def revision(self, report: str, kinds: Iterable[str] = KINDS) -> pd.DataFrame:
        """`kind headword pos item verdict count label`, for one of five reports.

        "unlisted" is attested and not in the reference, "missing" the headwords that it lacks, and
        "unattested" what only it has; "new" was not proposed before the corpus last changed;
        "unsupported" is accepted without evidence.
        """
        from workbench.review import revision

        return revision.report(self, report, kinds)
