# case: kind=shape target=2.10.0
"""The loop is bounded by the shorter of the two axes."""
from mindspore import ops


def diagonal_focus(alignment):
    decoder_steps, encoder_steps = alignment.shape
    focus = 0.0
    for step in range(min(decoder_steps, encoder_steps)):
        focus += alignment[step, step] - alignment[:, step].mean()
    return focus


def run():
    tall, wide = ops.ones((5, 2)), ops.ones((2, 5))
    return diagonal_focus(tall), diagonal_focus(wide)
