"""What MindSpore and the libraries used with it mean."""
