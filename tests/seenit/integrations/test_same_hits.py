import json
import re
import subprocess
import sys

import pytest


def shown_ids(text):
    return re.findall(r"seenit show (\w+)", text)


def test_every_way_in_gives_the_same_hits(kb, log, seenit, command, serving, ask_agent_tools):
    expected = [hit.id for hit in kb.search(log).hits]
    assert len(expected) >= 2

    printed = seenit("search", "--json", input=log.encode()).stdout
    batch = seenit("search", "--batch", "-", input=json.dumps({"id": 1, "text": log}).encode()).stdout
    with serving("--private") as api:
        assert api.post("/api/search", json={"text": log}).content == printed
        assert api.post("/api/search", content=log).content == printed
    assert [hit["id"] for hit in json.loads(printed)["hits"]] == expected
    assert json.loads(batch) == {"id": 1, **json.loads(printed)}

    short = [id[:8] for id in expected]
    agent = ask_agent_tools(command("mcp", "--private"), "look_up_error", text=log)
    assert shown_ids(agent.content[0].text) == short
    assert shown_ids(seenit("run", "sh", "-c", "cat; exit 2", input=log.encode()).stderr.decode()) == short


@pytest.mark.parametrize("arguments", [["search", "--format", "markdown", "mesh"], ["run", "false"], ["--help"]])
def test_the_extras_are_imported_only_by_their_commands(command, arguments):
    python, *rest = command(*arguments)
    imports = subprocess.run([python, "-X", "importtime", *rest], capture_output=True, text=True).stderr
    packages = set(re.findall(r"\| +(\w+)", imports))
    assert "seenit" in packages
    assert not packages & {"fastapi", "starlette", "uvicorn", "mcp", "pydantic", "anyio"}


@pytest.mark.parametrize(("extra", "library"), [("serve", "fastapi"), ("serve", "uvicorn"), ("mcp", "mcp")])
def test_a_missing_extra_is_one_line_that_says_how_to_install_it(extra, library, kb):
    program = f"import sys; sys.modules[{library!r}] = None; import seenit.__main__"
    done = subprocess.run([sys.executable, "-c", program, "--kb", kb.path, extra], capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert f"pip install 'seenit[{extra}]'" in line
