"""Time CoNLL-U reading beside the `conllu` library, and every reader on a small and a large file.

    python benchmarks/reading.py DATA

DATA holds gold/*.conllu. The other files are generated, from the English treebank's sentences.
"""

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.measuring import cpu_seconds
from benchmarks.writers import TEXT_WRITERS, TOKEN_WRITERS, plain
from workbench.reading.document import Document
from workbench.reading.sources import ReadOptions, SourceFile, read_file

SMALL_WORDS, LARGE_WORDS = 500, 200_000
TREEBANK_COPIES = 4


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The least CPU time of several runs, so that imports are not counted."""
    return max(min(cpu_seconds(work) for _ in range(repeats)), 1e-6)


def read_all(path: Path, language: str | None = None) -> list[Document]:
    results = list(read_file(SourceFile(path, path.name), ReadOptions(language)))
    documents = [result for result in results if isinstance(result, Document)]
    if not documents:
        raise SystemExit(f"Nothing was read: {results}")
    return documents


def read_with_peer(path: Path) -> int:
    import conllu

    with path.open(encoding="utf-8") as lines:
        sentences = conllu.parse_incr(lines)
        return sum(len(sentence) for sentence in sentences)


def compare_conllu(treebanks: list[Path], folder: Path) -> None:
    print("| CoNLL-U | Tokens | Workbench, tokens/s | `conllu`, tokens/s | Ratio |")
    print("|---|--:|--:|--:|--:|")
    joined = folder / f"all-{TREEBANK_COPIES}-times.conllu"
    joined.write_bytes(b"".join(path.read_bytes() for path in treebanks) * TREEBANK_COPIES)
    for path in [*treebanks, joined]:
        tokens = sum(len(document.tokens or ()) for document in read_all(path))
        ours, peer = (seconds(partial(read, path), 2) for read in (read_all, read_with_peer))
        rates = f"{tokens / ours:,.0f} | {tokens / peer:,.0f}"
        print(f"| {path.name} | {tokens:,} | {rates} | {peer / ours:.1f}x |")


def paragraphs_of(sentences: list[str], words: int) -> list[str]:
    source, paragraphs = cycle(sentences), []
    while words > 0:
        paragraphs.append(" ".join(next(source) for _ in range(5)))
        words -= len(paragraphs[-1].split())
    return paragraphs


def time_readers(sentences: list[str], folder: Path) -> None:
    print(f"\n| File | {SMALL_WORDS} words, words/s | {LARGE_WORDS:,} words, words/s |")
    print("|---|--:|--:|")
    texts = [paragraphs_of(sentences, words) for words in (SMALL_WORDS, LARGE_WORDS)]
    for name, write in (TEXT_WRITERS | TOKEN_WRITERS).items():
        rates = []
        for paragraphs, repeats in zip(texts, (10, 1), strict=True):
            content = write(paragraphs)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
            taken = seconds(partial(read_all, folder / name, "en"), repeats)
            rates.append(f"{len(plain(paragraphs).split()) / taken:,.0f}")
        print(f"| {name} | {' | '.join(rates)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    gold = parser.parse_args().data / "gold"
    lines = next(gold.glob("en_*.conllu")).read_text("utf-8").splitlines()
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    with tempfile.TemporaryDirectory() as folder:
        compare_conllu(sorted(gold.glob("*.conllu")), Path(folder))
        time_readers(sentences, Path(folder))


if __name__ == "__main__":
    main()
