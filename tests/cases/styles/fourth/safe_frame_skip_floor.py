# case: kind=numeric target=2.10.0
"""The drawn frame skip is raised to at least 1."""
import numpy as np
import mindspore.dataset as ds


class VideoClips:
    def __init__(self, videos, mean_skip=1.0):
        self.videos = videos
        self.mean_skip = mean_skip

    def __len__(self):
        return len(self.videos)

    def draw_skip(self):
        return max(1, np.random.poisson(self.mean_skip))

    def __getitem__(self, index):
        video = self.videos[index]
        skip = self.draw_skip()
        return video[::skip], np.float32(30.0 / skip)


def run():
    clips = ds.GeneratorDataset(VideoClips(np.ones((40, 8, 2), np.float32)), ["frames", "fps"])
    return list(clips.create_tuple_iterator(num_epochs=1, output_numpy=True))
