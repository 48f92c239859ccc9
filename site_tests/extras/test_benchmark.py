"""The benchmark is run at its smallest size, so that it cannot rot. No time that it reports is judged."""

from site_tests.support.hosting import run


def test_every_measure_reports_a_figure():
    done = run("site_tests.benchmarks", "--smallest")
    assert done.returncode == 0, done.stderr
    rows = [line.split(" | ") for line in done.stdout.splitlines() if line.startswith("| ")][1:]
    assert len(rows) >= 30
    assert [measure for measure, result, *_ in rows if not any(map(str.isdigit, result))] == []
