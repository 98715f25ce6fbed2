"""Stock Stable-Baselines3 in one seat, against three `naive` Voices."""

from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecMonitor

from johnville.agents.training.vec_env import SoloVecEnv

# Plain PPO ignores the masks, so its illegal actions become passive ones, with one warning.
for algorithm in (MaskablePPO, PPO):
    env = VecMonitor(SoloVecEnv("john", tables=128, opponents="naive"))
    # Bidding needs an entropy bonus, and a game's one reward needs no discount.
    settings = {"n_steps": 32, "batch_size": 512, "n_epochs": 4, "ent_coef": 0.02, "gamma": 1.0}
    model = algorithm("MlpPolicy", env, learning_rate=0.002, seed=0, **settings).learn(100_000)
    returns = [game["r"] for game in model.ep_info_buffer]
    print(f"{algorithm.__name__} won {sum(returns) / len(returns):.0%} of its last 100 games")
