"""One stream of a command, copied to where it would have gone."""

import os
import select
import subprocess
import termios
import tty
from contextlib import suppress

from seenit.integrations.process.transcript import Transcript

CHUNK_BYTES = 65_536
DRAINING_READS = 64  # More than it takes to empty a full pipe or terminal.


class Relay:
    """The command writes to `inlet`: a terminal if `destination` is one, so that it keeps its colour and pace."""

    def __init__(self, destination: int, transcript: Transcript) -> None:
        self._destination, self._transcript = destination, transcript
        self._is_terminal = os.isatty(destination)
        self._outlet, self.inlet = os.openpty() if self._is_terminal else os.pipe()
        self._unfinished_line = b""
        self.is_open = True
        self.lost_its_reader = False
        self.failure: OSError | None = None
        if self._is_terminal:
            tty.setraw(self.inlet)  # The real terminal adds the carriage returns.
            self.resize()

    def fileno(self) -> int:
        return self._outlet

    def resize(self) -> None:
        if self._is_terminal and self.is_open:
            with suppress(termios.error):  # The terminal has hung up.
                termios.tcsetwinsize(self._outlet, termios.tcgetwinsize(self._destination))

    def copy(self) -> None:
        """Pass on what is waiting. Once nobody reads it, close, so that the command finds out as it would have."""
        try:
            data = os.read(self._outlet, CHUNK_BYTES)
        except OSError:  # How a terminal says that it has ended.
            data = b""
        self._keep(data)
        try:
            self._write(data)
        except BrokenPipeError:
            self.lost_its_reader = True
        except OSError as error:  # A full disk is no reason to stop the command.
            self.failure = error
        if self.lost_its_reader or not data:
            self._close()

    def finish(self) -> None:
        """The command has ended. A process that it left in the background is neither waited for nor cut off."""
        for _ in range(DRAINING_READS):
            if self.is_open and select.select([self], [], [], 0)[0]:
                self.copy()
        if self.is_open:
            with suppress(OSError):
                subprocess.Popen(["cat"], stdin=self._outlet, stdout=self._destination, stderr=subprocess.DEVNULL)
            self._close()

    def _keep(self, data: bytes) -> None:
        """Whole lines only, or an error on one stream would start in the middle of a line of the other."""
        waiting = self._unfinished_line + data
        end = waiting.rfind(b"\n") + 1 or (len(waiting) if len(waiting) > CHUNK_BYTES else 0)
        self._transcript.add(waiting[:end])
        self._unfinished_line = waiting[end:]

    def _write(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(self._destination, data) :]
            except BlockingIOError:  # Some CI runners hand out pipes that do not block.
                select.select([], [self._destination], [])

    def _close(self) -> None:
        self.is_open = False
        os.close(self._outlet)
        if self._unfinished_line:
            self._transcript.add(self._unfinished_line + b"\n")
