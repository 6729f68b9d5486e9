"""A run of whole lines with one role."""

from typing import Literal

Role = Literal["own", "quoted", "footer"]
Block = tuple[Role, str]
