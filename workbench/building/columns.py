"""The shards on disk: checking them, dropping removed text, and assembling the corpus."""

import zipfile
from collections.abc import Iterable
from functools import partial

import numpy as np

from workbench.arrays import save_arrays
from workbench.building.cache import Cache, digest
from workbench.building.manifest import Manifest
from workbench.corpus.assembly import Merges, assemble
from workbench.corpus.shard import encode_shard, pieces_of
from workbench.errors import WorkbenchError
from workbench.files import write_atomically
from workbench.tokens import DOCUMENT, Tokens

DAMAGE = (FileNotFoundError, zipfile.BadZipFile, EOFError, ValueError, KeyError)


def assemble_columns(manifest: Manifest, merges: Merges) -> None:
    origins = manifest.origins()
    names = sorted(name for name, sources in manifest.shards.items() if origins.keys() & sources)
    if not names:
        return
    shards = [partial(np.load, manifest.shard_path(name)) for name in names]
    try:
        columns = assemble(shards, origins, manifest.language or "", merges)
        save_arrays(Cache(manifest.cache_folder(merges)).columns, columns)
    except DAMAGE:
        require_sound(manifest, damaged_shards(manifest, names))
        raise


def damaged_shards(manifest: Manifest, names: Iterable[str]) -> list[str]:
    def is_sound(name: str) -> bool:
        for path in (manifest.shard_path(name), manifest.unparsed_path(name)):
            if path.exists():
                try:
                    with zipfile.ZipFile(path) as archive:
                        return archive.testzip() is None
                except DAMAGE:
                    return False
        return False

    return [name for name in names if not is_sound(name)]


def require_sound(manifest: Manifest, damaged: Iterable[str]) -> None:
    lost = {source for name in damaged for source in manifest.shards[name]}
    if names := [source.name for source in manifest.sources if source.digest in lost]:
        more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
        raise WorkbenchError(
            f"The project's copy of “{names[0]}”{more} is missing or damaged: add the files "
            "again, or remove them from the project."
        )


def drop_unused_shards(manifest: Manifest) -> None:
    live = {source.digest for source in manifest.sources}
    manifest.shards = {name: held for name, held in manifest.shards.items() if live & {*held}}


def purge_removed_text(manifest: Manifest) -> None:
    """Rewrite the shards that hold removed sources, whose text must not travel with a project."""
    live = {source.digest for source in manifest.sources}
    mixed = [name for name, held in manifest.shards.items() if not live.issuperset(held)]
    require_sound(manifest, damaged_shards(manifest, mixed))
    for name in mixed:
        with np.load(manifest.shard_path(name)) as arrays:
            pieces, tokens = pieces_of(arrays), Tokens.from_arrays(arrays)
        kept = np.array([piece.source in live for piece in pieces])
        content = encode_shard(
            [piece for piece in pieces if piece.source in live],
            tokens[kept[np.cumsum(tokens.begins == DOCUMENT) - 1]],
        )
        write_atomically(manifest.shard_path(digest(content)), content)
        manifest.shards[digest(content)] = sorted(live.intersection(manifest.shards.pop(name)))
