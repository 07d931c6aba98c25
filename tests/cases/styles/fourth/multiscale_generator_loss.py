# case: kind=numeric target=2.10.0
"""A confident discriminator makes 1 - sigmoid exactly 0."""
from mindspore import Tensor, mint, nn


class AdversarialLoss(nn.LossBase):
    def realness(self, logits):
        return mint.sigmoid(logits.flatten(start_dim=1))


class GeneratorLoss(AdversarialLoss):
    def __init__(self, weights=(1.0, 0.5)):
        super().__init__()
        self.weights = weights

    def construct(self, fake_logits):
        loss = 0.0
        for weight, logits in zip(self.weights, fake_logits):
            fooled = self.realness(logits)
            loss += weight * mint.mean(mint.log(1.0 - fooled))  # culprit
        return loss


def run():
    return GeneratorLoss()([Tensor([[25.0, 1.0]]), Tensor([[0.5, -1.0]])])
