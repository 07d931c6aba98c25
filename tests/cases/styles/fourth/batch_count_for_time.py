# case: kind=shape target=2.10.0
"""len gives the batch size, but the loop indexes time."""
from mindspore import mint, nn


class FrameScores(nn.Cell):
    def __init__(self, width=4):
        super().__init__()
        self.scorer = mint.nn.Linear(width, 1)

    def construct(self, clips):
        scores = [self.scorer(clips[:, frame]) for frame in range(len(clips))]  # culprit
        return mint.cat(scores, dim=1)


def run():
    clips = mint.ones((5, 3, 4))
    return FrameScores()(clips)
