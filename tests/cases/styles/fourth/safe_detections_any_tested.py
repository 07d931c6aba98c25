# case: kind=shape target=2.10.0
"""Images with no confident mask are skipped before the reshape."""
from mindspore import Tensor, ops


def largest_instances(outputs, threshold=0.5):
    largest = {}
    for image_id, (masks, scores) in enumerate(outputs):
        confident = scores.asnumpy() > threshold
        if not confident.any():
            continue
        kept = masks.asnumpy()[confident]
        largest[image_id] = kept.reshape(len(kept), -1).sum(axis=1).max()
    return largest


def run():
    masks = ops.ones((2, 4, 4))
    return list(largest_instances([(masks, Tensor([0.1, 0.2])), (masks, Tensor([0.1, 0.9]))]).values())
