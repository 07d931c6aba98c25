# case: kind=numeric target=2.10.0
"""A detached lead is flat, and its variance is 0."""
import numpy as np
import mindspore.dataset as ds


def standardize_leads(record):
    leads = []
    for lead in record:
        variance = np.var(lead)
        leads.append((lead - np.mean(lead)) / np.sqrt(variance))  # culprit
    return np.stack(leads)


def run():
    records = np.array([[[0.1, 0.9, 0.2], [0.0, 0.0, 0.0]]], np.float32)
    dataset = ds.NumpySlicesDataset(records, ["ecg"]).map(standardize_leads, "ecg")
    return list(dataset.create_tuple_iterator(num_epochs=1, output_numpy=True))
