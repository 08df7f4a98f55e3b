"""The commands of `sparsepoly`."""

from typing import Annotated

import typer

from learner import __version__
from learner.cli import status
from learner.cli.budget import budget
from learner.cli.commands import check_sparsity, learn
from learner.cli.normalize import normalize
from learner.cli.serve import serve
from learner.cli.solve import solve

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
app.command()(learn)
app.command()(check_sparsity)
app.command()(budget)
app.command()(normalize)
app.command()(serve)
app.command()(solve)


@app.callback(invoke_without_command=True)
def sparsepoly(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Learn a sparse polynomial over GF(2) from a black box, or test whether the box is one.

    Exit status: 0 yes, 1 no, 2 bad usage or input, 3 undecided, 130 interrupted.
    """
    if version:
        print(f"sparsepoly {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help(), end="")
        raise typer.Exit(status.Status.BAD_INPUT)
