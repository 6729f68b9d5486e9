"""The ways in which one request fails. Any other `SeenitError` ends the whole source."""

from seenit_ingest.documents import Skipped
from seenit_ingest.errors import SeenitError


class UnavailableError(SeenitError):
    """One address gave nothing usable. The rest of the site may still work."""

    def __init__(self, url: str, reason: str, status: int | None = None) -> None:
        super().__init__(f"{url}: {reason}")
        self.skipped = Skipped(url, reason)
        self.status = status

    @property
    def may_pass(self) -> bool:
        """Whether asking again on a later run could help."""
        return self.status is None or self.status >= 500


class DisallowedError(SeenitError):
    """robots.txt keeps robots from this address."""

    def __init__(self, url: str) -> None:
        super().__init__(f"The site's robots.txt does not allow fetching {url}. If you run it, pass --ignore-robots.")


class LoginError(SeenitError):
    """The site wants a login. `page` is what it showed, which still tells what kind of site it is."""

    def __init__(self, url: str, page: str) -> None:
        super().__init__(
            f"{url} asks for a login. Put a valid token for its host in SEENIT_TOKENS, or ingest a saved copy."
        )
        self.page = page


class BusyError(Exception):
    """A request that is worth repeating: the connection broke, or the server said 429 or 5xx."""

    def __init__(self, reason: str, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.status = status
        self.retry_after = retry_after
