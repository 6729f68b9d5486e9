"""The commands: their JSON, their exit status, and what they print."""

import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from archives import NO_HEADER, NO_MESH, bug, command, mail, record_with, seenit, thread, write
from seenit.cli import COMMANDS, main

DOCS = "\n".join(path.read_text(encoding="utf-8") for path in (Path(__file__).parents[2] / "docs").glob("*.md"))
LOG = f"gcc -o solver main.o -lmesh\n{NO_MESH}\ncollect2: error: ld returned 1 exit status\n"
ADVICE = "You need to install the libmesh-dev package, which your distribution keeps apart from the library itself."


@pytest.fixture
def run(kb, ingest):
    """Run a command in this process, on a knowledge base with one solved thread."""
    ingest(thread("mesh", f"With gcc 8.2:\n\n{NO_MESH}", f"{ADVICE} \x1b]0;title\x07"))

    def ran(*arguments, status=0, input=None):
        result = CliRunner().invoke(main, ["--kb", str(kb.path), *map(str, arguments)], input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return ran


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_piped_log_is_answered_in_plain_text_of_80_columns(kb, run):
    out = seenit(kb.path, input=LOG).stdout
    for part in (NO_MESH, "line 2", "same error · solved · 2019 · dev · gcc 8.2", "Fix, from Bo", "libmesh-dev"):
        assert part in out
    assert ("\x1b" in out, max(map(len, out.splitlines())) <= 80) == (False, True)


@pytest.mark.parametrize(("settings", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_declines_and_never_the_archives_escapes(kb, run, settings, has_colour):
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | settings
    subprocess.run(command(kb.path, "search", NO_MESH), stdout=theirs, env=environment, check=True)
    out = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in out, b"\x1b]" in out) == (has_colour, False)


def test_text_a_file_and_standard_input_give_one_answer(run, tmp_path):
    file = write(tmp_path, {"build.log": LOG}) / "build.log"
    ways = [run("search", "--json", LOG), run("search", "--json", "--file", file), run("search", "--json", input=LOG)]
    assert len({way.stdout for way in ways}) == 1
    assert objects(ways[0])[0].keys() >= {"errors", "toolchain", "hits"}


def test_a_line_that_only_points_at_its_cause_says_where_and_a_second_file_supplies_it(run, tmp_path):
    pointer = "configure: error: C compiler cannot create executables\n"
    probe = (
        f"configure:3001: checking whether the C compiler works\nconfigure:3023: gcc conftest.c -lmesh >&5\n{NO_MESH}\n"
    )
    write(tmp_path, {"out": pointer, "config.log": f"{probe}configure:3027: $? = 1\nconfigure:3072: {pointer[11:]}"})
    assert "config.log" in run("search", "--file", tmp_path / "out", status=1).stdout
    assert "libmesh-dev" in run("search", "--file", tmp_path / "out", "--file", tmp_path / "config.log").stdout


def test_with_nothing_known_that_is_said_first(run):
    assert run("search", NO_HEADER, status=1).stdout.startswith("Nothing is known")


def test_a_batch_answers_each_line_and_names_a_bad_one(run):
    lines = [json.dumps({"id": "a", "text": NO_MESH}), "{", json.dumps({"id": 2, "text": NO_HEADER})]
    result = run("search", "--batch", "-", input="\n".join(lines), status=1)
    assert [(one["id"], one["errors"][0]["text"]) for one in objects(result)] == [("a", NO_MESH), (2, NO_HEADER)]
    assert "line 2" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["search"],
        ["search", "--jsno", "x"],
        ["search", "--file", "absent"],
        ["show", "ffff"],
        ["ingest", "absent"],
        ["sync", "absent"],
        ["forget"],
    ],
    ids=" ".join,
)
def test_a_usage_error_has_status_2_and_leaves_stdout_empty(run, arguments):
    result = run(*arguments, status=2)
    assert (result.stdout, "Error" in result.stderr) == ("", True)


def test_an_ingests_status_tells_all_from_some_from_nothing(run, tmp_path):
    write(tmp_path / "more", {"good.mbox": mail("a")})
    (tmp_path / "more/bad.gz").write_bytes(b"\x1f\x8b\x08")
    assert "bad.gz" in run("ingest", tmp_path / "more/bad.gz", status=2).stderr
    (summary,) = objects(run("ingest", "--json", tmp_path / "more", status=1))
    assert (summary["files"], summary["messages"], summary["records"], len(summary["skipped"])) == (1, 1, 1, 1)
    assert run("ingest", tmp_path / "dev").stdout == "Nothing new.\n"


def test_extract_needs_no_knowledge_base(tmp_path):
    file = write(tmp_path, {"build.log": LOG}) / "build.log"
    (found,) = objects(seenit(tmp_path / "none", "extract", "--json", file))
    assert (found["file"], found["errors"][0]["line"], (tmp_path / "none").exists()) == (str(file), 2, False)


def test_show_gives_the_record_that_export_does_and_marks_the_fix(kb, run):
    id = record_with(kb, "mesh1").id[:8]
    assert objects(run("show", "--json", id)) == objects(run("export"))
    assert "2. Bo · 2019-03-04  holds a fix" in run("show", id).stdout


def test_show_gives_a_duplicate_its_masters_fix(kb, run, ingest):
    master = bug(1, NO_HEADER, "Fixed in commit 1a2b3c4d5e.", status="RESOLVED", resolution="FIXED")
    ingest({"bugs.jsonl": master + bug(2, NO_HEADER, status="RESOLVED", resolution="DUPLICATE", dupe_of=1)})
    assert "1a2b3c4d5e" in run("show", next(one.id for one in kb.records() if one.source.ref == "2")).stdout


def test_the_upkeep_commands_report_in_json(kb, run):
    id = record_with(kb, "mesh1").id
    assert objects(run("reindex", "--engine", "whoosh", "--json")) == [{"records": 1, "engine": "whoosh"}]
    assert objects(run("correct", id, "--status", "open", "--json"))[0]["resolution"]["status"] == "open"
    assert objects(run("stats", "--json"))[0]["statuses"] == {"open": 1}
    added, listed, *_ = objects(run("sources", "--json"))
    assert (added["name"], added["messages"], listed["added"]) == ("dev", 3, False)
    assert objects(run("forget", "--record", id, "--json")) == [{"messages": 3}]


def test_a_search_imports_no_library_that_it_does_not_use(kb, run):
    trace = subprocess.run(
        [sys.executable, "-X", "importtime", *command(kb.path, "search", NO_MESH)[1:]], capture_output=True, text=True
    )
    imported = set(re.findall(r"\| +(\w+)", trace.stderr))
    assert "tantivy" in imported
    assert imported.isdisjoint({"bs4", "lxml", "httpx", "jinja2", "markdown", "nh3", "rich", "whoosh", "yaml"})


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example_and_is_documented_with_its_options(name):
    found = main.get_command(click.Context(main), name)
    assert re.search(rf"Example.*\bseenit\b.*\b{name}\b", found.help, re.S)
    assert f"seenit {name}" in DOCS
    assert [
        option for parameter in found.params for option in parameter.opts if option[0] == "-" and option not in DOCS
    ] == []


@pytest.mark.parametrize("files", [{}, {"export.json": ""}], ids=["no file", "an empty file"])
def test_an_ingest_of_nothing_does_not_pass_for_success(tmp_path, files):
    (tmp_path / "dev").mkdir()
    done = seenit(tmp_path / "kb", "ingest", write(tmp_path / "dev", files), status=2)
    assert done.stdout.startswith("Nothing was read.")
