# case: kind=shape target=2.10.0
"""With no confident mask, reshape cannot infer the last axis."""
from mindspore import Tensor, ops


def mask_areas(masks, scores, threshold=0.5):
    kept = masks[scores > threshold]
    flat = kept.reshape(len(kept), -1)  # culprit
    return flat.sum(axis=1)


def postprocess(outputs):
    return [mask_areas(masks.asnumpy(), scores.asnumpy()) for masks, scores in outputs]


def run():
    return postprocess([(ops.ones((3, 4, 4)), Tensor([0.1, 0.2, 0.3]))])
