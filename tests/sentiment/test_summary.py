from sentiment.engine.aspect_summary import FeatureCounts, summarise_features


def summarise_counts(**counts_by_name):
    """Return the praised names and the criticised names. Each value is (praise, criticism)."""
    features = [
        FeatureCounts(key=name, name=name, praise=praise, criticism=criticism)
        for name, (praise, criticism) in counts_by_name.items()
    ]
    summary = summarise_features(features)
    praised = {feature.name for feature in summary.praised}
    criticised = {feature.name for feature in summary.criticised}
    return praised, criticised


def test_single_mention_is_listed_unless_it_is_outnumbered():
    praised, criticised = summarise_counts(
        view=(3, 1), queue=(1, 3), cafe=(1, 1), shop=(1, 0), lift=(0, 1)
    )
    assert praised == {"view", "cafe", "shop"}
    assert criticised == {"queue", "cafe", "lift"}


def test_repeated_criticism_is_listed_regardless_of_praise():
    praised, criticised = summarise_counts(view=(700, 2), lift=(0, 1))
    assert praised == {"view"}
    assert criticised == {"view"}
