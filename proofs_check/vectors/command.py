"""`proofs-check vectors`."""

from pathlib import Path
from typing import Annotated

import typer

from learner.cli.status import Status
from proofs_check.vectors.topic import GENERATOR, CrossCheckError


def vectors(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write; made if missing.")],
) -> None:
    """Write JSON test vectors, and their schema, for what is deterministic in the paper."""
    from proofs_check.vectors.files import contents  # which loads SymPy

    try:
        files = {folder / name: content for name, content in contents().items()}
    except CrossCheckError as error:
        typer.echo(f"no vectors were written, because a cross-check failed: {error}", err=True)
        raise typer.Exit(Status.NO) from None
    for path in files:
        if path.exists() and GENERATOR.encode() not in path.read_bytes():
            raise ValueError(f"{path} was not written by {GENERATOR}; move it, or choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    print(f"wrote {len(files)} files to {folder}")
