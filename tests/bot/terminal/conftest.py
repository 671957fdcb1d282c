import json

import pytest
from click.testing import CliRunner

from bot.terminal import main


@pytest.fixture
def examcheck():
    """Runs the command in this process, and requires its exit status."""

    def run(*arguments, status=0, **options):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def records(examcheck):
    """Runs it with --json. Every line of standard output must be JSON."""

    def run(*arguments, **options):
        return [json.loads(line) for line in examcheck(*arguments, "--json", **options).stdout.splitlines()]

    return run
