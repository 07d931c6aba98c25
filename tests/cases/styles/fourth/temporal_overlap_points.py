# case: kind=numeric target=2.10.0
"""Two segments of length 0 have a union of 0."""
from mindspore import Tensor, mint, nn


def segment_overlap(predicted, annotated):
    start = mint.maximum(predicted[:, 0], annotated[:, 0])
    end = mint.minimum(predicted[:, 1], annotated[:, 1])
    shared = mint.clamp(end - start, min=0)
    covered = (predicted[:, 1] - predicted[:, 0]) + (annotated[:, 1] - annotated[:, 0]) - shared
    return mint.div(shared, covered)  # culprit


class GroundingLoss(nn.Cell):
    def construct(self, predicted, annotated):
        return 1 - segment_overlap(predicted, annotated).mean() + mint.abs(predicted - annotated).mean()


def run():
    return GroundingLoss()(Tensor([[0.4, 0.4]]), Tensor([[0.4, 0.4]]))
