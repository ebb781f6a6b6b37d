"""A build: read, parse, assemble, compute. Each stage does only what is missing on disk."""

import shutil
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from workbench.annotation.packs import LANGUAGES, describe_pack, fetch_pack, installed_pack
from workbench.arrays import load_arrays
from workbench.building import columns
from workbench.building.batches import parse_batch
from workbench.building.cache import Cache, compute_table
from workbench.building.intake import add_sources, remove_sources
from workbench.building.language import UNDETERMINED, choose_language, choose_model, has_text
from workbench.building.manifest import Manifest, Source, Wanted
from workbench.building.pool import cluster_workers, default_jobs, local_workers, run_all
from workbench.building.request import Listener, Progress, Report, Request, Stage
from workbench.errors import WorkbenchError
from workbench.files import UNFINISHED, write_atomically
from workbench.keys import KINDS
from workbench.models.registry import model_class
from workbench.models.table import Table, with_needs
from workbench.reading.document import ReadOptions, SourceFile
from workbench.reading.sample import SAMPLE
from workbench.reading.sources import find_files
from workbench.review.edits import merges
from workbench.review.journal import Journal

# After this much parsing, new workers are worth their start: they hold no parser in memory.
FRESH_WORKERS_AFTER_SHARDS = 100
ABANDONED_SECONDS = 3600


def build(folder: Path, request: Request, listener: Listener) -> Report:
    if request.jobs is not None and not 1 <= request.jobs <= 61:
        raise WorkbenchError("The number of jobs must be from 1 to 61: give one a core.")
    Manifest.load(folder)
    with _exclusive(folder), ExitStack() as workers:
        run = _Build(folder, request, listener, workers)
        read, known = run.change_sources()
        run.parse()
        repeated = run.compute()
        run.tidy()
    skipped = [skipped for source in read for skipped in source.skipped]
    if (request.inputs or request.sample) and not has_text(run.manifest):
        cause = f"{skipped[0].file}: {skipped[0].reason}" if skipped else ""
        raise WorkbenchError(
            f"No text could be read from {cause}"
            if cause
            else "The corpus is empty, as there are no files there: give files or folders of text."
        )
    files = {source.digest for source in read if source.documents}
    return Report(len(files), known, skipped, repeated)


@contextmanager
def _exclusive(folder: Path) -> Iterator[None]:
    try:
        with FileLock(folder / "build.lock", timeout=1):
            yield
    except Timeout as error:
        raise WorkbenchError(
            "Another window or command is building this project: wait until it has finished."
        ) from error


class _Build:
    def __init__(self, folder: Path, request: Request, listener: Listener, workers: ExitStack):
        self.manifest = Manifest.load(folder)
        self.request, self.listener, self.workers = request, listener, workers
        self.jobs = request.jobs or default_jobs()
        self.pool = workers.enter_context(local_workers(self.jobs))
        self.model = choose_model(self.manifest, request.model)
        with closing(Journal(folder)) as journal:
            self.merges = merges(journal)
        self.before = self.manifest.cache_folder(self.merges), self.manifest.origins().keys()

    def change_sources(self) -> tuple[list[Source], int]:
        manifest, request = self.manifest, self.request
        if request.inputs or request.sample or request.remove:
            paths = [str(path.absolute()) for path in request.inputs]
            wanted = Wanted(paths, request.text_column, request.sample)
            files = find_files(request.inputs)
        else:
            wanted = manifest.wanted or Wanted([], None, False)
            files = self._find_again(wanted)
        files += [SAMPLE] if wanted.sample else []
        asked = request.language or (manifest.language if wanted is manifest.wanted else None)
        manifest.language = choose_language(manifest, asked, self.model, files)
        remove_sources(manifest, request.remove)
        manifest.wanted = wanted if files else None
        manifest.save()
        try:
            outcome = self._read(files, wanted) if files else ([], 0)
        except WorkbenchError:
            # The same inputs would only be refused again.
            self.manifest = Manifest.load(manifest.folder)
            self._stop_wanting()
            self.tidy()
            raise
        columns.drop_unused_shards(manifest)
        self._stop_wanting()
        return outcome

    def _find_again(self, wanted: Wanted) -> list[SourceFile]:
        try:
            return find_files(map(Path, wanted.paths))
        except WorkbenchError:
            self._stop_wanting()
            raise

    def _stop_wanting(self) -> None:
        self.manifest.wanted = None
        self.manifest.save()

    def _read(self, files: list[SourceFile], wanted: Wanted) -> tuple[list[Source], int]:
        language = self.manifest.language or UNDETERMINED
        (self.manifest.folder / "corpus").mkdir(exist_ok=True)
        options = ReadOptions(None if language == UNDETERMINED else language, wanted.text_column)
        can_parse = self.model is not None or language in LANGUAGES
        stage = Stage("Reading", self.listener)
        stage.start()
        return add_sources(self.manifest, files, options, can_parse, self.pool, self.jobs, stage)

    def parse(self) -> None:
        manifest = self.manifest
        waiting = {source.digest for source in manifest.sources if not source.parsed}
        names = [
            name
            for name, held in sorted(manifest.shards.items())
            if waiting.intersection(held) and not manifest.shard_path(name).exists()
        ]
        if names:
            columns.require_sound(manifest, columns.damaged_shards(manifest, names))
            with self._parsers() as (pool, slots):
                self._parse(names, pool, slots)
        if len(names) > FRESH_WORKERS_AFTER_SHARDS:
            self.workers.close()
            self.pool = self.workers.enter_context(local_workers(self.jobs))
        for source in manifest.sources:
            source.parsed = True
        columns.purge_removed_text(manifest)
        cache, sources = self.before
        if not sources <= manifest.origins().keys():
            manifest.earlier = None
        elif sources and sources != manifest.origins().keys():
            manifest.earlier = cache.name
        manifest.save()

    @contextmanager
    def _parsers(self) -> Iterator[tuple[Executor, int]]:
        language = self.manifest.language or UNDETERMINED
        if self.request.scheduler:
            with cluster_workers(self.request.scheduler) as cluster:
                yield cluster
            return
        if self.model is None and not installed_pack(language):
            pack = describe_pack(language)
            stage = (
                f"Fetching the {LANGUAGES[language]} pack "
                f"({pack.size / 1e6:.0f} MB, licence {pack.licence})"
            )
            self.listener(Progress(stage, 0.0))
            fetch_pack(language, lambda share: self.listener(Progress(stage, share)))
        yield self.pool, self.jobs

    def _parse(self, names: list[str], pool: Executor, slots: int) -> None:
        manifest = self.manifest
        sizes = {name: manifest.unparsed_path(name).stat().st_size for name in names}
        stage = Stage("Parsing", self.listener)
        stage.start(sum(sizes.values()))
        model = str(self.model) if self.model else None
        tasks = (
            (name, (manifest.unparsed_path(name).read_bytes(), manifest.language, model))
            for name in sorted(names, key=sizes.__getitem__, reverse=True)
        )
        for name, shard in run_all(pool, parse_batch, tasks, 2 * slots):
            write_atomically(manifest.shard_path(name), shard)
            manifest.unparsed_path(name).unlink()
            stage.advance(sizes[name])

    def compute(self) -> int:
        """Gives the number of repeated paragraphs."""
        if not self.manifest.origins():
            return 0
        cache = Cache(self.manifest.cache_folder(self.merges))
        stage = Stage("Indexing", self.listener)
        stage.start()
        indexing = None
        if load_arrays(cache.columns, thorough=True) is None:
            indexing = self.pool.submit(columns.assemble_columns, self.manifest, self.merges)
        needs = {kind: with_needs(model_class(kind).tables) for kind in KINDS}
        if indexing:
            indexing.result()
        stage.advance(0, arrived="corpus")
        self._compute_tables(cache, needs)
        corpus = cache.corpus()
        return int(corpus.repeated.sum()) if corpus else 0

    def _compute_tables(self, cache: Cache, needs: dict[str, list[Table]]) -> None:
        tables = with_needs(table for kind in KINDS for table in needs[kind])
        missing = {t for t in tables if load_arrays(cache.path(t), thorough=True) is None}
        # What other tables wait for goes first.
        queue = sorted(
            (table for table in tables if table in missing),
            key=lambda table: -sum(table in with_needs([other]) for other in tables),
        )
        stage = Stage("Computing the models", self.listener)
        stage.start(len(queue))
        running: dict[Future[None], Table] = {}
        while needs:
            for kind in [kind for kind in needs if missing.isdisjoint(needs[kind])]:
                del needs[kind]
                stage.advance(0, arrived=kind)
            ready = [table for table in queue if missing.isdisjoint(table.needs)]
            for table in ready[: self.jobs - len(running)]:
                queue.remove(table)
                running[self.pool.submit(compute_table, cache.folder, table)] = table
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                missing.remove(running.pop(future))
                stage.advance(1)

    def tidy(self) -> None:
        """Delete what nothing refers to. What is open elsewhere may have to wait for next time."""
        manifest = self.manifest
        for path in manifest.folder.glob("corpus/*"):
            if path.stem not in manifest.shards or (
                path.suffix == ".unparsed" and path.with_suffix(".npz").exists()
            ):
                path.unlink()
        for cache in manifest.folder.glob("cache/*"):
            if cache.name not in (manifest.cache_folder(self.merges).name, manifest.earlier):
                shutil.rmtree(cache, ignore_errors=True)
        for scratch in manifest.folder.glob(f"cache/*/*{UNFINISHED}"):
            if time.time() - scratch.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(scratch, ignore_errors=True)
