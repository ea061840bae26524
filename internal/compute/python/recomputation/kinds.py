"""What a member's key stands for, where that is more than one member of one group: in banners, models and nets."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .text import Json, fold

ALL = "all"  # the first member of a banner
INTERCEPT = "intercept"  # the first cell of a model
TERMS = "terms"  # the name of a model's last dimension


def dimensions_of(definition: Json) -> list[str]:
    return [*definition.get("by", []), *definition.get("split", []), *([TERMS] if "terms" in definition else [])]


class Kinds(NamedTuple):
    groups: Json
    defined: set[str]  # the folded names of all definitions
    other_key: Callable[[str], str]  # of the last member of a group, if that gathers the rest

    def is_banner(self, group: str) -> bool:
        return "banner" in self.groups.get(group, {})

    def is_terms(self, group: str) -> bool:
        return group == TERMS and group not in self.groups and group not in self.defined

    def origin(self, group: str, key: str) -> tuple[str, str]:
        """Return the group that a member of a banner or a model comes from, and its key there."""
        own, colon, member = key.partition(":")
        is_mixed = self.is_banner(group) or self.is_terms(group)
        return (
            (own, member) if colon and is_mixed and (own in self.groups or fold(own) in self.defined) else (group, key)
        )

    def is_net(self, group: str, key: str) -> bool:
        """Tell whether a member holds the rows of others, as a net does, and ALL."""
        group, key = self.origin(group, key)
        nets = self.groups.get(group, {}).get("nets", [])
        return self.is_banner(group) or any(fold(net["key"]) == fold(key) for net in nets)

    def is_unranked(self, group: str, key: str) -> bool:
        own, member = self.origin(group, key)
        is_other = bool(self.other_key(own)) and fold(member) == fold(self.other_key(own))
        return self.is_net(group, key) or is_other or (self.is_terms(own) and key == INTERCEPT)

    def compared(self, by: list[str]) -> int:
        """Return the place of the group along which "compare" tests: the last banner, or else the last group."""
        return max(range(len(by)), key=lambda place: (self.is_banner(by[place]), place))

    def family(self, group: str, key: str) -> str:
        return "" if self.is_net(group, key) else self.origin(group, key)[0]
