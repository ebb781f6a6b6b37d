"""One package from conda-forge, with no conda installed."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from rattler import Client, Gateway, package_streaming

CHANNEL = "conda-forge"


def download_package(spec: str, scratch: Path, progress: Callable[[float], None]) -> Path:
    """Unpack a package inside `scratch`. Raises ConnectionError unless it arrives whole."""
    return asyncio.run(_download(spec, scratch, progress))


async def _download(spec: str, scratch: Path, progress: Callable[[float], None]) -> Path:
    progress(0.0)
    gateway = Gateway(cache_dir=scratch / "index")
    # The errors of rattler have no common class.
    try:
        records = (await gateway.query([CHANNEL], ["noarch"], [spec], recursive=False))[0]
        record = max(records, key=lambda record: record.build_number)
    except Exception as error:
        raise ConnectionError(f"{spec} was not found: {error}") from error

    archive, content = scratch / record.file_name, scratch / "content"
    archive.touch()
    transfer = asyncio.create_task(
        package_streaming.download_to_path(Client(), record.url, archive)
    )
    while not transfer.done():
        await asyncio.wait([transfer], timeout=0.1)
        progress(min(archive.stat().st_size / (record.size or 1), 1.0))
    try:
        transfer.result()
        checksum, _ = package_streaming.extract(archive, content)
    except Exception as error:
        raise ConnectionError(f"{spec} did not arrive: {error}") from error
    if checksum != record.sha256:
        raise ConnectionError(f"{spec} arrived damaged")
    return content
