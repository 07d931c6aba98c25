# case: kind=numeric target=2.10.0
"""The actor's softmax underflows, and the loss takes the log of the chosen action."""
import mindspore as ms
from mindspore import Tensor, nn, ops
from mindspore.ops import operations as P


class Actor(nn.Cell):
    def __init__(self, state_dim, actions):
        super().__init__()
        self.body = nn.Dense(state_dim, actions)
        self.to_probs = nn.Softmax(axis=-1)

    def construct(self, state):
        return self.to_probs(self.body(state))


class Reinforce(nn.Cell):
    def __init__(self, state_dim=2, actions=2):
        super().__init__()
        self.actor = Actor(state_dim, actions)
        self.gather = P.GatherD()
        self.log = P.Log()

    def construct(self, state, action, reward):
        chosen = self.gather(self.actor(state), 1, action)
        log_prob = self.log(chosen)  # culprit
        return -(log_prob * reward).mean()


def run():
    agent = Reinforce()
    agent.actor.body.weight.set_data(ops.eye(2, 2, ms.float32))
    return agent(Tensor([[300.0, 0.0]]), Tensor([[1]]), Tensor([[1.0]]))
