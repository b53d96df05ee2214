from sentiment.engine.parallel import ReaderInput, read_in_batches
from sentiment.engine.records import Subject


def test_parallel_and_serial_analyses_are_equal():
    texts = [f"The view is {adjective}." for adjective in ("good", "bad", "odd")] * 200
    reviews = [ReaderInput("", text, Subject()) for text in texts]
    assert list(read_in_batches(reviews, total_count=10**6)) == list(read_in_batches(reviews))
