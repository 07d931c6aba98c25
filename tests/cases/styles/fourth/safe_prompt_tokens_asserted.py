# case: kind=shape target=2.10.0
"""The constructor asserts that there are prompt tokens to drop, and they are appended first."""
from mindspore import Parameter, nn, ops
from mindspore.ops import operations as P


class PromptedPooling(nn.Cell):
    def __init__(self, width=4, num_prompts=2):
        super().__init__()
        assert num_prompts > 0, "at least one prompt token is needed"
        self.num_prompts = num_prompts
        self.prompts = Parameter(ops.ones((1, num_prompts, width)))
        self.concat = P.Concat(axis=1)
        self.pool = P.ReduceMean()

    def construct(self, patches):
        prompts = ops.tile(self.prompts, (patches.shape[0], 1, 1))
        tokens = self.concat((patches, prompts))
        tokens = tokens + tokens.mean(axis=1, keep_dims=True)
        return self.pool(tokens[:, :-self.num_prompts], 1)


def run():
    return PromptedPooling()(ops.ones((2, 1, 4)))
