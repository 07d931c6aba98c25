# case: kind=numeric target=2.10.0
"""The action is shrunk after tanh, so atanh never sees -1 or 1."""
import mindspore as ms
from mindspore import Tensor, nn
from mindspore.ops import operations as P


class BoundedActor(nn.Cell):
    def __init__(self, state_dim=2, action_dim=2, shrink=0.999):
        super().__init__()
        self.head = nn.Dense(state_dim, action_dim, weight_init="ones")
        self.tanh = P.Tanh()
        self.atanh = P.Atanh()
        self.shrink = shrink

    def construct(self, state):
        action = self.tanh(self.head(state)) * self.shrink
        return action, self.atanh(action)


def run():
    return ms.value_and_grad(BoundedActor())(Tensor([[50.0, 50.0], [-50.0, -50.0]]))
