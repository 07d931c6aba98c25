# case: kind=shape target=2.10.0
"""The first price has no earlier price to take the peak of."""
import numpy as np
import mindspore.dataset as ds


def add_drawdown(prices):
    drawdown = np.zeros_like(prices)
    for day, price in enumerate(prices):
        peak = np.max(prices[:day])  # culprit
        drawdown[day] = peak - price
    return prices, drawdown


def run():
    series = ds.NumpySlicesDataset(np.ones((2, 5), np.float32), ["prices"])
    series = series.map(add_drawdown, ["prices"], ["prices", "drawdown"])
    return list(series.create_tuple_iterator(num_epochs=1, output_numpy=True))
