"""How well a model has answered."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class ReplyCounts:
    decisions: int = 0
    replies: int = 0
    """More than one to a decision, where the model was asked again."""

    legal_replies: int = 0
    fallbacks_after_bad_reply: int = 0
    """Decisions that got the most passive move."""

    fallbacks_after_outage: int = 0
    """Only in stored results. An outage now fails the entrant."""

    @property
    def fallbacks(self) -> int:
        return self.fallbacks_after_bad_reply + self.fallbacks_after_outage

    def __add__(self, other: "ReplyCounts") -> "ReplyCounts":
        return ReplyCounts(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        legal = f"{self.legal_replies:,} of {self.replies:,} replies were legal."
        if not self.fallbacks:
            return legal
        return (
            f"{legal} {self.fallbacks:,} of its {self.decisions:,} decisions "
            f"({self.fallbacks / self.decisions:.0%}) got the most passive move."
        )
