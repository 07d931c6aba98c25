# case: kind=shape target=2.10.0
"""A terminal value is appended, so the next value always exists."""
import numpy as np
import mindspore.dataset as ds


def advantages(rollout, discount=0.99, trace=0.95):
    rewards = rollout[:, 0]
    values = np.append(rollout[:, 1], 0.0)
    result = np.zeros_like(rewards)
    running = 0.0
    for t in reversed(range(len(rewards))):
        delta = rewards[t] + discount * values[t + 1] - values[t]
        running = delta + discount * trace * running
        result[t] = running
    return result


def run():
    rollouts = ds.NumpySlicesDataset(np.ones((2, 4, 2), np.float32), ["rollout"]).map(advantages, "rollout")
    return list(rollouts.create_tuple_iterator(num_epochs=1, output_numpy=True))
