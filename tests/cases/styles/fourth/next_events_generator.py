# case: kind=shape target=2.10.0
"""The last event of a session has no later event to pick from."""
import numpy as np
import mindspore.dataset as ds


def purchase_targets(sessions):
    for basket_values in sessions:
        events = len(basket_values)
        for position in range(events):
            upcoming = basket_values[position + 1:events]
            yield basket_values[position], np.argmax(upcoming)  # culprit


def run():
    sessions = np.array([[3.0, 9.0, 4.0], [1.0, 2.0, 8.0]], np.float32)
    dataset = ds.GeneratorDataset(lambda: purchase_targets(sessions), ["value", "target"], shuffle=False)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
