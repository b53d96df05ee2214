from recommender.services.training import train_thesis_rankers


def test_anonymous_recommendations_for_liked_items(items_by_title, anonymous_api):
    query = {"catalogue": "movies", "liked": items_by_title["Musical 1"].id, "n": 3}

    def get_titles(**parameters):
        return anonymous_api.get_titles("recommendations/", **query, **parameters)

    results = anonymous_api.get_results("recommendations/", **query)
    assert {row["item"]["title"] for row in results} == {"Musical 2", "Musical 3", "Musical 4"}
    assert results[0]["reason"].startswith("Because you liked Musical 1")
    assert get_titles(exclude=f"{results[0]['item']['id']},999") == get_titles(start=1)
    assert get_titles(new_only=True)[0] == "Musical new"
    western_titles = get_titles(category=items_by_title["Western 1"].categories.get().id)
    assert western_titles
    assert all("Western" in title for title in western_titles)


def test_thesis_rankers_are_available_once_trained(items_by_title, movie_catalogue, anonymous_api):
    query = {"catalogue": "movies", "liked": items_by_title["Musical 1"].id}
    assert anonymous_api.get_error_status("get", "recommendations/", model="clare", **query) == 409

    train_thesis_rankers(movie_catalogue)
    clare_titles = anonymous_api.get_titles(
        "recommendations/", model="clare", new_only=True, **query
    )
    assert clare_titles == ["Musical new"]
    farams_titles = anonymous_api.get_titles("recommendations/", model="farams", **query)
    assert not any("Western" in title for title in farams_titles)


def test_dismissed_item_is_excluded_until_restored(items_by_title, member_api):
    liked_item = items_by_title["Musical 1"]
    dismissal_path = f"me/not-interested/{items_by_title['Musical 2'].id}/"
    member_api.post("reviews/", item=liked_item.id, stars=5)

    member_api.put(dismissal_path)
    similar_titles = member_api.get_titles(f"items/{liked_item.id}/similar/")
    assert set(similar_titles) == {"Musical 3", "Musical 4"}
    member_api.delete(dismissal_path)
    assert "Musical 2" in member_api.get_titles("recommendations/", catalogue="movies", n=3)


def test_predictions_keep_the_requested_order_and_omit_unknown_ids(items_by_title, member_api):
    rated_item = items_by_title["Musical 1"]
    unrated_item = items_by_title["Musical 2"]
    member_api.post("reviews/", item=rated_item.id, stars=5)
    results = member_api.get_results("predictions/", items=f"{unrated_item.id},999,{rated_item.id}")
    assert [(row["item"], row["stars"]) for row in results] == [
        (unrated_item.id, None),
        (rated_item.id, 5),
    ]
    assert results[0]["predicted"] > 4


def test_new_member_gets_items_to_rate(items_by_title, member_api):
    assert len(member_api.get_results("me/starters/", catalogue="movies")) > 4
