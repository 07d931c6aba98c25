# case: kind=shape target=2.10.0
"""The next vertex wraps around to the first."""
from mindspore import Tensor, nn, ops


class PolygonArea(nn.Cell):
    def construct(self, polygon):
        corners = polygon.shape[0]
        doubled = 0.0
        for corner in range(corners):
            x0, y0 = polygon[corner]
            x1, y1 = polygon[(corner + 1) % corners]
            doubled += x0 * y1 - x1 * y0
        return 0.5 * ops.abs(doubled)


def run():
    return PolygonArea()(Tensor([[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]))
