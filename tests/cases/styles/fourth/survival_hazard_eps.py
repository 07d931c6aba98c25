# case: kind=numeric target=2.10.0
"""The epsilon is added to 1 first, where float32 loses it."""
from mindspore import Tensor, nn, ops

EPSILON = 1e-12


def log_survival(hazard):
    return ops.log(1.0 + EPSILON - hazard).cumsum(axis=1)  # culprit


class DiscreteSurvival(nn.Cell):
    def __init__(self, features=2, bins=3):
        super().__init__()
        self.head = nn.Dense(features, bins, weight_init="ones")
        self.activation = nn.Sigmoid()

    def construct(self, covariates):
        return log_survival(self.activation(self.head(covariates)))


def run():
    return DiscreteSurvival()(Tensor([[15.0, 15.0]]))
