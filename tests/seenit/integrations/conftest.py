import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from archives import note
from seenit import KnowledgeBase

SEENIT = [sys.executable, "-m", "seenit"]

# Invented threads and notes.
MBOX = """\
From ada@example.org Mon Mar  4 09:00:00 2019
From: Ada Quill <ada@example.org>
Date: Mon, 4 Mar 2019 09:00:00 +0000
Subject: Cannot link the solver
Message-ID: <ask@example.org>

With gcc 8.2 on Debian the link stops:

/usr/bin/ld: cannot find -lmesh
collect2: error: ld returned 1 exit status

From bo@example.org Mon Mar  4 10:00:00 2019
From: Bo Finch <bo@example.org>
Date: Mon, 4 Mar 2019 10:00:00 +0000
Subject: Re: Cannot link the solver
Message-ID: <fix@example.org>
In-Reply-To: <ask@example.org>

You need to install the libmesh-dev package.

From ada@example.org Mon Mar  4 11:00:00 2019
From: Ada Quill <ada@example.org>
Date: Mon, 4 Mar 2019 11:00:00 +0000
Subject: Re: Cannot link the solver
Message-ID: <thanks@example.org>
In-Reply-To: <fix@example.org>

Thanks, that fixed it.

"""
NOTES = {
    "mesh": ("/usr/bin/ld: cannot find -lmesh", "Run `module load mesh/2` first.", False),
    "vault": ("/usr/bin/ld: cannot find -lvault", "The licensed copy is in /secret/vault.", True),
    "crash": ("Segmentation fault", "Raise the stack limit.", False),
}


@pytest.fixture(scope="session")
def make_kb(tmp_path_factory):
    def make():
        archive = tmp_path_factory.mktemp("archive")
        (archive / "solver-users.mbox").write_text(MBOX)
        for name, (error, fix, private) in NOTES.items():
            (archive / f"{name}.md").write_text(note(f"About {name}", error, fix, private=private))
        kb = KnowledgeBase(tmp_path_factory.mktemp("kb"))
        kb.ingest(archive, name="solver-users")
        return kb

    return make


@pytest.fixture(scope="session")
def kb(make_kb):
    return make_kb()


@pytest.fixture(scope="session")
def log():
    return "gcc solver.o -lmesh\n/usr/bin/ld: cannot find -lmesh\ncollect2: error: ld returned 1 exit status\n"


@pytest.fixture(scope="session")
def private_note(kb):
    return next(record for record in kb.records() if record.private)


@pytest.fixture(scope="session")
def command(kb):
    """The real program's arguments."""
    return lambda *arguments, folder=kb.path: [*SEENIT, "--kb", str(folder), *map(str, arguments)]


@pytest.fixture(scope="session")
def seenit(command, kb):
    def run(*arguments, folder=kb.path, input=b""):
        return subprocess.run(command(*arguments, folder=folder), input=input, capture_output=True, timeout=60)

    return run


@pytest.fixture(scope="session")
def serving(command, kb):
    """A client of `seenit serve`, on a free port. Once the block ends, its `printed` is all that the server said."""
    import httpx

    @contextmanager
    def serve(*options, folder=kb.path):
        arguments = command("serve", *options, "--port", 0, folder=folder)
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
            try:
                greeting = server.stdout.readline()
                url = re.search(r"http://127\.0\.0\.1:\d+", greeting)
                assert url, greeting
                with httpx.Client(base_url=url[0], trust_env=False, timeout=60) as client:
                    yield client
            finally:
                server.terminate()
            client.printed = server.stdout.read()

    return serve


@pytest.fixture(scope="session")
def api(serving):
    with serving() as client:
        yield client


@pytest.fixture(scope="session")
def ask_agent_tools():
    """Call one tool through the SDK's own client: of a server object, or over the stdio of a command."""
    import anyio
    from mcp import Client, StdioServerParameters, stdio_client

    def ask(server, tool, **arguments):
        async def call():
            target = server
            if isinstance(server, list):
                target = stdio_client(StdioServerParameters(command=server[0], args=server[1:]), sys.__stderr__)
            async with Client(target) as client:
                return await (client.call_tool(tool, arguments) if tool else client.list_tools())

        return anyio.run(call)

    return ask
