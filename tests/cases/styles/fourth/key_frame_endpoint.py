# case: kind=shape target=2.10.0
"""With endpoint=True the generator can return the number of frames."""
import numpy as np
import mindspore.dataset as ds


class KeyFrame:
    def __init__(self, seed=0):
        self.rng = np.random.default_rng(seed)

    def __call__(self, video):
        num_frames, height, width = video.shape
        key = self.rng.integers(0, num_frames, endpoint=True)
        return video[key].reshape(1, height, width)  # culprit


def run():
    videos = ds.NumpySlicesDataset(np.ones((32, 2, 3, 3), np.float32), ["video"]).map(KeyFrame(), "video")
    return list(videos.create_tuple_iterator(num_epochs=1, output_numpy=True))
