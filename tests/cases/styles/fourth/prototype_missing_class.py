# case: kind=numeric target=2.10.0
"""A class absent from the support set has no member to average."""
from mindspore import Tensor, nn, ops


def class_prototypes(embeddings, labels, ways):
    prototypes = []
    way = 0
    while way < ways:
        members = (labels == way).float().unsqueeze(1)
        prototypes.append((embeddings * members).sum(0) / members.sum(0))  # culprit
        way += 1
    return ops.stack(prototypes)


class ProtoNet(nn.Cell):
    def __init__(self, ways=3):
        super().__init__()
        self.ways = ways
        self.encoder = nn.Dense(4, 6)

    def construct(self, support, labels, query):
        prototypes = class_prototypes(self.encoder(support), labels, self.ways)
        return ops.matmul(self.encoder(query), prototypes.T)


def run():
    return ProtoNet()(ops.ones((3, 4)), Tensor([0, 0, 2]), ops.ones((1, 4)))
