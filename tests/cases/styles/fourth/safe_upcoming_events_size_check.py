# case: kind=shape target=2.10.0
"""The generator leaves a session once nothing is upcoming."""
import numpy as np
import mindspore.dataset as ds


def next_best(sessions):
    for values in sessions:
        for position, value in enumerate(values):
            upcoming = values[position + 1:]
            if upcoming.size == 0:
                break
            yield value, np.argmax(upcoming)


def run():
    sessions = [np.array([3.0, 9.0, 4.0]), np.array([1.0])]
    dataset = ds.GeneratorDataset(lambda: next_best(sessions), ["value", "target"], shuffle=False)
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
