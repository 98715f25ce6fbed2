"""Recurrent PPO with a centralised critic, by self-play on the history observation.

    python examples/recurrent_ppo.py john --seed 0

The actor sees only its seat's history, and remembers it with a GRU. The critic also sees the whole
state, secrets included, and is used only in training. At the end the actor meets `naive`.
docs/history.md describes each field that is read here.
"""

import argparse
import sys
import time

import numpy as np
import torch
from torch import nn

from johnville.arena.match import play_match
from johnville.envs import internville_v0, john_v0
from johnville.envs.trajectories import Trajectories

TABLES = 128  # games played at once
ROLLOUT = 8192  # rows collected for each update
MINIBATCHES = 8
LEARNING_RATE = 0.003  # it falls to 0
GAE_LAMBDA = 0.9  # there is no discount, since every game ends
CLIP = 0.2
ENTROPY = 0.02
WIDTH, MEMORY, EVENT_WIDTH = 64, 32, 16


# A history names things by number. Lead 7 is good only for the holder of obsession 7, and a network
# would take very long to find that out for each number. So these two functions compare the numbers
# with the seat's own sheet. Each returns columns for the situation [rows], columns for the choices
# on offer [rows, choices], what each choice is about, and the choice that is being rolled for.


def john_inputs(seen):
    own, leads, table = seen.own, seen.leads, seen.table
    steps = np.arange(3)
    is_ahead = (steps >= leads.step[..., None]) & (steps < leads.chain.level[..., None])
    is_skilled = (leads.chain.skills[..., None] == own.skills[:, None, None]).any(axis=3)
    mine = (leads.obsession == own.obsession[:, None]) & (leads.chain.level > 0)
    skilled = (is_skilled & is_ahead & (steps == leads.step[..., None])).any(axis=2)
    steps_left = is_ahead.sum(axis=2)
    choices = [mine, mine * steps_left / 2, mine & skilled, skilled, steps_left == 1]
    choices += [leads.chain.level / 3, (is_ahead & ~is_skilled).sum(axis=2) / 2]
    situation = [own.willpower / 5, own.points / 5, own.chain.level / 2, table.beats_left / 20]
    situation += [table.active == seen.head.seat, table.wounds / 3, table.naps / 3]
    return situation, choices, leads.obsession, table.following


def internville_inputs(seen):
    own, encounter, table = seen.own, seen.encounter, seen.table
    offers, in_use = encounter.offers, np.arange(8) < encounter.jobs[:, None]
    in_use[:, 7] = encounter.can_avoid

    def of_offers(by_ability):
        return np.take_along_axis(by_ability, offers.ability, axis=1)

    letter = of_offers(seen.rules.letters)
    choices = [letter == own.letters[:, :1], letter == own.letters[:, 1:], of_offers(own.ticks) / 2]
    choices += [of_offers(own.trained), offers.penalty / 2, offers.later / 4]
    situation = [own.strikes / 2, (seen.rules.length - table.encounters) / 4, encounter.weight / 2]
    situation += [(encounter.needs - table.successes) / 2, (encounter.stands - table.failures) / 8]
    return situation, [each * in_use for each in choices], offers.ability, table.slot


GAMES = {
    "john": (john_v0, john_inputs, "follow_0"),
    "internville": (internville_v0, internville_inputs, "job_0"),
}


class Actor(nn.Module):
    def __init__(self, batch, game_inputs, first_choice, example):
        super().__init__()
        self.layout, self.game_inputs = batch.layout, game_inputs
        self.first_choice = batch.action_names.index(first_choice)
        now, choices, _, _ = self.inputs(example)
        # Room for 32 kinds of event, with 10 tokens each, and 16 values for a token.
        self.event_parts = nn.EmbeddingBag(32 * 10 * 16, EVENT_WIDTH, mode="sum")
        self.embed = nn.Sequential(nn.Linear(now.shape[1] + EVENT_WIDTH, WIDTH), nn.ReLU())
        self.gru = nn.GRU(WIDTH, MEMORY, batch_first=True)
        self.trunk = nn.Sequential(nn.Linear(WIDTH + MEMORY, WIDTH), nn.ReLU())
        self.logits = nn.Linear(WIDTH, len(batch.action_names))
        self.query = nn.Linear(WIDTH, choices.shape[2])
        nn.init.normal_(self.event_parts.weight, std=0.03)
        nn.init.zeros_(self.logits.weight)
        nn.init.zeros_(self.query.weight)

    def inputs(self, observation):
        """The situation, each choice on offer, each event's tokens, and each event's row."""
        seen = self.layout.named(observation)
        situation, choices, about, rolled = self.game_inputs(seen)
        choices = np.stack(choices, axis=2, dtype=np.float32)
        is_rolled = np.arange(choices.shape[1]) == rolled[:, None]
        now = [np.stack(situation, axis=1), seen.head.phase[:, None] == np.arange(1, 7)]
        now += [choices.max(axis=1), np.einsum("rci,rc->ri", choices, is_rolled)]
        # With what a choice is about, the memory can speak for or against it.
        choices = np.concatenate((choices, np.eye(16, dtype=np.float32)[about % 16]), axis=2)

        # An event is ten tokens: its kind with each of its nine values, and with how far to the
        # left its first value is, since that is most often the seat that did it.
        row, place = seen.events.kind.nonzero()
        kind, values = seen.events.kind[row, place], seen.events["values"][row, place]
        doer = (values[:, 0] - seen.head.seat[row]) % seen.head.players[row]
        values = np.column_stack((doer, values.clip(-1, 14) + 1))
        tokens = (kind[:, None].astype(np.int64) * 10 + np.arange(10)) * 16 + values
        now = np.concatenate(now, axis=1, dtype=np.float32)
        return [torch.from_numpy(each) for each in (now, choices, tokens, row)]

    def forward(self, observation, action_mask, lengths, memory):
        """The rows are sequences of `lengths`, end to end. Each starts with its row of `memory`."""
        now, choices, tokens, row = self.inputs(observation)
        events = self.event_parts(tokens).relu()
        events = torch.zeros(len(now), EVENT_WIDTH).index_add(0, row, events)
        embedded = self.embed(torch.cat((now, events), dim=1))

        # The GRU takes sequences padded to one length. Its output for the padding is dropped.
        is_row = torch.arange(lengths.max()) < lengths[:, None]
        padded = torch.zeros(*is_row.shape, WIDTH).masked_scatter(is_row[..., None], embedded)
        memories = self.gru(padded, memory[None])[0][is_row]
        hidden = self.trunk(torch.cat((embedded, memories), dim=1))

        # One query scores every lead or Job, so what is learned about one holds for all.
        logits, scores = self.logits(hidden), (choices * self.query(hidden)[:, None]).sum(dim=2)
        logits[:, self.first_choice : self.first_choice + scores.shape[1]] += scores
        logits = logits.masked_fill(torch.from_numpy(action_mask == 0), -1e9)
        return logits.log_softmax(dim=1), memories, hidden

    # With these three the actor is an agent, and can play anywhere: see docs/writing-an-agent.md.
    observes = "history"
    initial_memory = np.zeros(MEMORY, np.float32)

    def step(self, observation, action_mask, memory):
        actions, _, memory = self.sample(observation, action_mask, memory)
        return actions, memory

    @torch.no_grad()
    def sample(self, observation, action_mask, memory):
        lengths, memory = torch.ones(len(memory), dtype=torch.int64), torch.tensor(memory)
        log_probs, memory, _ = self(observation, action_mask, lengths, memory)
        actions = torch.multinomial(log_probs.exp(), 1)
        return actions[:, 0].numpy(), log_probs.gather(1, actions)[:, 0].numpy(), memory.numpy()


class Critic(nn.Module):
    """The state tells it the secrets, and the actor's last layer tells it whose view to take."""

    def __init__(self, batch):
        super().__init__()
        self.secrets = nn.Sequential(nn.Linear(len(batch.state_names), 32), nn.ReLU())
        self.by_seat = nn.Linear(32, batch.players)
        self.own = nn.Linear(WIDTH, 1)

    def forward(self, state, seat, hidden):
        return (self.by_seat(self.secrets(state)).gather(1, seat[:, None]) + self.own(hidden))[:, 0]


def advantages_of(rewards, values, lengths):
    """GAE, for trajectories that lie end to end. Each runs to the end of its game."""
    advantages, ends = [], set(lengths.cumsum(0).tolist())
    for row, (reward, value) in reversed(list(enumerate(zip(rewards, values, strict=True)))):
        if row + 1 in ends:
            next_value = advantage = 0.0
        advantage = reward + next_value - value + GAE_LAMBDA * advantage
        advantages.append(advantage)
        next_value = value
    return torch.tensor(advantages[::-1])


def update(actor, critic, optimizer, trajectories):
    """One step of PPO on whole trajectories, so the gradient reaches back to a game's start."""

    def joined(column):
        return np.concatenate([column(each) for each in trajectories])

    lengths = torch.tensor([len(each.action) for each in trajectories])
    observation, action_mask = joined(lambda x: x.observation), joined(lambda x: x.action_mask)
    action = torch.from_numpy(joined(lambda x: x.action))
    old_log_prob = torch.from_numpy(joined(lambda x: x.extras["log_prob"]))
    state = torch.from_numpy(joined(lambda x: x.extras["state"]))
    seat = torch.tensor([each.seat for each in trajectories]).repeat_interleave(lengths)

    blank_memory = torch.zeros(len(lengths), MEMORY)
    log_probs, _, hidden = actor(observation, action_mask, lengths, blank_memory)
    value = critic(state, seat, hidden)
    advantage = advantages_of(joined(lambda x: x.reward).tolist(), value.tolist(), lengths)
    value_loss = (value - (value.detach() + advantage)).square().mean()
    advantage = (advantage - advantage.mean()) / (advantage.std(correction=0) + 1e-8)
    ratio = (log_probs.gather(1, action[:, None])[:, 0] - old_log_prob).exp()
    policy_loss = -torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
    entropy = -(log_probs.exp() * log_probs).sum(dim=1).mean()

    optimizer.zero_grad()
    (policy_loss + 2 * value_loss - ENTROPY * entropy).backward()
    nn.utils.clip_grad_norm_([*actor.parameters(), *critic.parameters()], 0.5)
    optimizer.step()
    return value_loss.item(), entropy.item()


def train(game, total_rows, seed):
    torch.manual_seed(seed)
    module, game_inputs, first_choice = GAMES[game]
    batch = module.batch_env(tables=TABLES, observation="history")
    games = Trajectories(batch)
    turn = games.reset(seed=seed)
    actor, critic = Actor(batch, game_inputs, first_choice, turn.observation), Critic(batch)
    optimizer = torch.optim.Adam([*actor.parameters(), *critic.parameters()], eps=1e-5, fused=True)
    memory = np.zeros((TABLES, batch.players, MEMORY), np.float32)

    updates = max(total_rows // ROLLOUT, 1)
    for number in range(updates):
        # Play. The one actor takes every seat, and each seat of each table has its own memory.
        rows = 0
        while rows < ROLLOUT:
            seats = turn.table, turn.seat
            recalled = np.where(turn.first[:, None], actor.initial_memory, memory[seats])
            seen = turn.observation, turn.action_mask
            action, log_prob, memory[seats] = actor.sample(*seen, recalled)
            rows += len(action)
            turn = games.step(action, log_prob=log_prob, state=batch.state()[turn.table])

        # Learn, from the games that have ended. The rest are kept until they do.
        ended = games.take()
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - number / updates)
        parts = torch.randperm(len(ended)).tensor_split(MINIBATCHES)
        minibatches = [[ended[each] for each in part] for part in parts if len(part)]
        logs = [update(actor, critic, optimizer, each) for each in minibatches]
        if logs and number % 10 == 0:
            value_loss, entropy = np.mean(logs, axis=0)
            payoff = np.mean([each.returns[0] for each in ended])
            print(f"{number}/{updates}: {payoff=:.3f}, {value_loss=:.4f}, {entropy=:.2f}")
    return actor


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rows", type=int, default=1_000_000, help="how many to learn from")
    parser.add_argument("--games", type=int, default=10_000, help="of the match against naive")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.backends.mkldnn.enabled = False  # Plain BLAS is faster on layers this small.

    actor = train(args.game, args.rows, args.seed)
    print(f"Started and trained in {time.process_time():.0f} seconds of CPU time.")

    entrants = {"learner": actor, "naive": "naive"}
    match = play_match(args.game, entrants, games=args.games, seed=args.seed + 1, workers=1)
    for standing in match.standings:
        print(f"{standing.agent} scores {standing.score.mean:.3f} ± {standing.score.margin:.3f}")
    first, second = match.standings
    if first.agent != "learner" or second.behind.low <= 0:
        sys.exit("The learner does not beat naive.")


if __name__ == "__main__":
    main()
