"""What a maintainer chooses about a site."""

from typing import Literal

from msgspec import Struct

from seenit_ingest.errors import SeenitError

Selection = Literal["all", "errors-or-fixes", "errors", "fixes"]


class Options(Struct, frozen=True, kw_only=True):
    """`base_url` is where the site will be. Only the sitemap, the canonical links and the redirects use it."""

    title: str = "Seen it"
    base_url: str | None = None
    records: Selection = "all"

    def __post_init__(self) -> None:
        if self.base_url and not self.base_url.startswith(("http://", "https://")):
            raise SeenitError(f"The base URL must start with http:// or https://, not {self.base_url!r}.")

    def address_of(self, page: str) -> str:
        return f"{self.base_url.rstrip('/')}/{page.removesuffix('index.html')}" if self.base_url else page
