"""``asares doctor``: what is missing, and the command that fixes it."""

import typer

from asares.cli.app import app


@app.command()
def doctor() -> None:
    """Check the installation, and say how to add what is missing."""
    from asares.doctor import diagnose

    findings = diagnose()
    for finding in findings:
        if finding.present:
            mark, colour = "ok", "green"
        else:
            mark, colour = ("MISSING", "red") if finding.required else ("optional", "yellow")
        typer.echo(f"{typer.style(f'{mark:9}', fg=colour)} {finding.name:16} {finding.detail}")
    if any(finding.required and not finding.present for finding in findings):
        raise typer.Exit(1)
