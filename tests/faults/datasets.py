import random
from uuid import uuid4
from zipfile import ZipFile

ITEM_COUNT = 200
REVIEWS_PER_MEMBER = 20
SENTENCES = (
    "The music is superb.",
    "The plot is dull, but the cast is great.",
    "A slow, sad film.",
)


def create_dataset_zip(directory, member_count, with_text=False):
    """Write a zip of `items.csv` and `reviews.csv` in `directory`, and return its path."""
    rng = random.Random(1)
    item_lines = [f"{item_id},Film {item_id},Kind {item_id % 7}\n" for item_id in range(ITEM_COUNT)]
    review_lines = []
    for member_id in range(member_count):
        for item_id in rng.sample(range(ITEM_COUNT), REVIEWS_PER_MEMBER):
            text = " ".join(rng.choices(SENTENCES, k=4)) if with_text else ""
            review_lines.append(f'{member_id},{item_id},{rng.randint(1, 5)},"{text}"\n')
    path = directory / f"{uuid4()}.zip"
    with ZipFile(path, "w") as archive:
        archive.writestr("items.csv", "item,title,categories\n" + "".join(item_lines))
        archive.writestr("reviews.csv", "user,item,rating,text\n" + "".join(review_lines))
    return path
