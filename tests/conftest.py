import matplotlib
from hypothesis import settings

matplotlib.use("Agg")
settings.register_profile("ttt", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("ttt")
