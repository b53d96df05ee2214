"""Seeding the demo site, and the `simulate` command."""

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError

from reviewsite.catalogue.models import Item
from reviewsite.core.exceptions import InputError
from reviewsite.demo.seed import reset_demo_passwords, seed_demo
from reviewsite.demo.services import SimulationConfig
from reviewsite.reviews.models import Review
from tests.commands import run_command
from tests.factories import create_item, create_member, create_review

SMALL_CONFIG = SimulationConfig(member_count=20, reviews_per_member=10)


def test_demo_shows_a_simulation_notice_and_has_cold_items(
    movie_catalogue, attraction_catalogue, client
):
    assert "simulation" not in client.get("/").text
    seed_demo(SMALL_CONFIG)
    assert "simulation" in client.get("/").text
    assert movie_catalogue.items.count() >= 300
    assert attraction_catalogue.items.count() >= 200
    assert movie_catalogue.items.unreviewed().exists()
    assert attraction_catalogue.items.unreviewed().exists()
    assert set(Review.objects.values_list("member__origin", flat=True)) == {"simulated"}


def test_restart_keeps_visitor_reviews_and_resets_passwords(db):
    seed_demo(SMALL_CONFIG)
    old_passwords = dict(reset_demo_passwords())
    create_review(Item.objects.first(), 5, member=create_member("visitor"))
    review_count = Review.objects.count()

    seed_demo(SMALL_CONFIG)
    new_passwords = dict(reset_demo_passwords())

    assert Review.objects.count() == review_count
    assert authenticate(username="staff", password=new_passwords["staff"]).is_staff
    assert authenticate(username="staff", password=old_passwords["staff"]) is None


def test_site_with_real_data_is_not_seeded(movie_catalogue):
    create_item(movie_catalogue, "Fargo")
    with pytest.raises(InputError, match="holds real data"):
        seed_demo(SMALL_CONFIG)
    assert Item.objects.count() == 1


def test_simulate_is_idempotent_for_one_seed(movie_catalogue):
    arguments = ("simulate", "--catalogue", "movies", "--members", 5)
    run_command(*arguments)
    assert Review.objects.values("member").distinct().count() == 5
    _, stderr = run_command(*arguments)
    assert " 0 simulated reviews" in stderr


def test_simulate_passes_each_flag_to_the_simulator(movie_catalogue):
    for title in ("Alien", "Brazil", "Casino", "Drive"):
        create_item(movie_catalogue, title)
    flags = "--members=6 --reviews-each=1 --text-share=1 --unrated-share=0.5 --seed=7"
    run_command("simulate", "--catalogue=movies", *flags.split())
    source_ids = Review.objects.values_list("member__source_id", flat=True)
    assert sorted(source_ids) == [f"s7-{number}" for number in range(1, 7)]
    assert not Review.objects.filter(text="").exists()
    assert Review.objects.values("item").distinct().count() == 2


@pytest.mark.parametrize("raw_value", ["1.5", "nan", "half"])
def test_simulate_rejects_an_invalid_share(db, raw_value):
    with pytest.raises(CommandError, match=f"--text-share.*between 0 and 1; got '{raw_value}'"):
        run_command("simulate", "--text-share", raw_value)


def test_simulate_refuses_a_site_with_real_reviews(movie_catalogue):
    create_review(create_item(movie_catalogue, "Fargo"), 5)
    with pytest.raises(CommandError, match="holds real reviews"):
        run_command("simulate")
