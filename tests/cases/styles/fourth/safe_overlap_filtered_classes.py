# case: kind=numeric target=2.10.0
"""Classes with an empty union are filtered out of the report."""
import numpy as np
from mindspore.train import Callback


class OverlapReport(Callback):
    def __init__(self, predicted, truth, num_classes=4):
        super().__init__()
        self.pairs = [(predicted == label, truth == label) for label in range(num_classes)]
        self.scores = []

    def on_eval_end(self, run_context):
        intersections = [np.sum(a & b) for a, b in self.pairs]
        unions = [np.sum(a | b) for a, b in self.pairs]
        self.scores = [inter / union for inter, union in zip(intersections, unions) if union > 0]


def run():
    report = OverlapReport(np.array([0, 0, 1]), np.array([0, 1, 1]))
    report.on_eval_end(None)
    return report.scores
