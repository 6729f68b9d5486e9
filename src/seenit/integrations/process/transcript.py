"""What a command printed, in bounded memory."""

from io import BytesIO

from seenit_ingest import limits, logs


class Transcript:
    """Both ends of the output: the start names the toolchain, and the failure is near the end."""

    def __init__(self, end_bytes: int = limits.TRANSCRIPT_BYTES) -> None:
        self._end_bytes = end_bytes
        self._kept = bytearray()
        self._lines_dropped = 0

    def add(self, data: bytes) -> None:
        self._kept += data
        if len(self._kept) > 3 * self._end_bytes:
            self._lines_dropped += self._kept.count(b"\n", self._end_bytes, -self._end_bytes) - 1
            self._kept[self._end_bytes : -self._end_bytes] = b"\n"

    def add_line(self, line: str) -> None:
        is_mid_line = self._kept and not self._kept.endswith(b"\n")
        self.add(b"\n" * bool(is_mid_line) + f"{line}\n".encode(errors="replace"))

    def text(self) -> str:
        return "".join(logs.read_text(BytesIO(self._kept)))

    def line_in_output(self, line: int) -> int:
        """Where a line of `text` was in the whole output."""
        is_in_head = line <= self._kept.count(b"\n", 0, self._end_bytes + 1)
        return line if is_in_head else line + self._lines_dropped
