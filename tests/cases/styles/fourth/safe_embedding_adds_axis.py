# case: kind=shape target=2.10.0
"""The embedding adds a third axis to the two of the token ids."""
import mindspore as ms
from mindspore import Tensor, nn
from mindspore.ops import operations as P


class BagOfWords(nn.Cell):
    def __init__(self, vocab=9, width=4):
        super().__init__()
        self.embedding = nn.Embedding(vocab, width)
        self.softmax = P.Softmax(axis=2)

    def construct(self, token_ids):
        x = token_ids.reshape(token_ids.shape[0], -1)
        x = self.embedding(x)
        return self.softmax(x).sum(axis=1)


def run():
    return BagOfWords()(Tensor([[1, 2, 3], [4, 0, 0]], ms.int32))
