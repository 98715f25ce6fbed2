"""How far a run has got. Pieces are counted in the plan's order, so workers change no result."""

from dataclasses import dataclass, field

import numpy as np

from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.run.guard import Failure
from johnville.arena.run.plan import Piece, Plan, Scored
from johnville.arena.stats.intervals import Tally
from johnville.engine.structs import Rewards


@dataclass
class OpenBlock:
    """The sums of a block that some matchups have yet to play, as `Tally.of_block` takes them."""

    pieces: int
    by_deal: Rewards
    game_squares: Rewards


@dataclass
class Progress:
    tally: Tally | None = None
    """Of the whole blocks."""

    block: OpenBlock | None = None
    failures: list[Failure] = field(default_factory=list)
    replies: dict[str, ReplyCounts] = field(default_factory=dict)

    @property
    def deals(self) -> int:
        return self.tally.deals if self.tally else 0

    @property
    def failed(self) -> list[str]:
        return [failure.agent for failure in self.failures]

    @property
    def fallback_warnings(self) -> list[str]:
        return [
            f"{name} did not always give a clear move. {counts}"
            for name, counts in self.replies.items()
            if counts.fallbacks
        ]

    def count(self, plan: Plan, piece: Piece, scored: Scored) -> None:
        matchup, pairs = plan.matchups[piece.matchup], len(plan.pairs)
        block = self.block or OpenBlock(0, np.zeros((pairs, piece.deals)), np.zeros(pairs))
        pair, share = plan.pairs[matchup.pair], matchup.weight / matchup.games_per_deal
        block.by_deal[pair] += share * scored.scores
        block.game_squares[pair] += share * np.square(scored.scores).sum()
        block.pieces += 1
        for name, counts in scored.replies.items():
            self.replies[name] = self.replies.get(name, ReplyCounts()) + counts
        self.block = None if piece.is_last else block
        if piece.is_last:
            whole = Tally.of_block(block.by_deal, block.game_squares, plan.games_of_pairs)
            self.tally = self.tally + whole if self.tally else whole

    def leave_out(self, failure: Failure) -> None:
        """The open block is played again without that entrant, as if it had never entered."""
        self.failures.append(failure)
        self.block = None
