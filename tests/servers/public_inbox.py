"""The real public-inbox-httpd, serving one inbox on a loopback socket."""

import os
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager

from programs import require

# The socket is handed over already listening, as systemd would, so there is no port to race for or wait on.
DAEMON = "exec 3<&0 0</dev/null; LISTEN_PID=$$ LISTEN_FDS=1 exec public-inbox-httpd -W0"


class Inbox:
    def __init__(self, folder, listener, level):
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/dev/"
        self._listener, self._daemon = listener, None
        self._environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "ORIGINAL_RECIPIENT": "dev@example.org"}
        self._run("public-inbox-init", "-V2", "-L", level, "dev", str(folder / "dev"), self.url, "dev@example.org")
        self._run("git", "config", "--file", str(folder / ".public-inbox/config"), "publicinboxmda.spamcheck", "none")

    def deliver(self, *mails):
        """Then start the server anew, as a running one would search its old index for half a minute."""
        self.close()
        for mail in mails:
            self._run("public-inbox-mda", "--no-precheck", text=mail.raw())
        self._daemon = subprocess.Popen(["sh", "-c", DAEMON], stdin=self._listener, env=self._environment)

    def close(self):
        if self._daemon:
            self._daemon.kill()
            self._daemon.wait()

    def _run(self, *command, text=None):
        subprocess.run(command, env=self._environment, input=text, text=True, check=True, capture_output=True)


@contextmanager
def serving_inbox(folder, *, searchable=True):
    require(shutil.which("public-inbox-httpd"), "public-inbox")
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        closing(Inbox(folder, listener, "medium" if searchable else "basic")) as inbox,
    ):
        yield inbox
