import gc

from hypothesis import settings

settings.register_profile("seeded", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Scanning the imported modules and the list of tests for garbage takes a tenth of the run.
    # gc.freeze() would hide objects from hypothesis, which on Python 3.14 warns of that.
    gc.set_threshold(50_000)


def pytest_sessionfinish():
    gc.collect()
    gc.freeze()  # Otherwise pytest would scan the same objects five more times before it exits.
