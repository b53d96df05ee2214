"""Small files in other sites' export formats. All ratings, dates and review texts are fictional."""

import json
import zipfile

LETTERBOXD_FILES = {
    "ratings.csv": "Date,Name,Year,Letterboxd URI,Rating\n2022-01-01,Heat,1995,u1,4.5\n"
    "2020-01-01,The Matrix,1999,u2,3\n",
    "reviews.csv": "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
    '2021-05-05,Heat,1995,u3,4,Yes,"<b>Better</b> &amp; <a href=""https://a.example/"">more</a> <3",,\n'
    "2019-03-03,Heat,1995,u4,2,,Too long.,,2019-03-01\n",
    "diary.csv": "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"
    "2019-03-03,Heat,1995,u4,2,,,2019-03-01\n",
    "watched.csv": "Date,Name,Year,Letterboxd URI\n2019-03-03,Heat,1995,u1\n2019-01-01,Blade,1998,u5\n",
    "watchlist.csv": "Date,Name,Year,Letterboxd URI\n2023-01-01,Alien,1979,u6\n",
    "profile.csv": "Date Joined,Username,Bio\n2019-01-01,me,Hello\n",
    "deleted/reviews.csv": "Date,Name,Year,Letterboxd URI,Rating,Review\n2018-01-01,Up,2009,u7,1,Regret\n",
}
IMDB_CSV_BY_LAYOUT = {
    2016: '"position","const","created","Title","Title type","Directors","You rated","Year","Genres"\n'
    '"1","tt0113277","Sun Jan 21 00:00:00 2024","Heat","Feature Film","Michael Mann","9","1995","crime"\n'
    '"2","tt0000002","Sun Jan 21 00:00:00 2024","Fargo","TV Series","","8","2014","crime"\n',
    2018: "Const,Your Rating,Date Rated,Title,Title Type,Year,Genres,Directors\n"
    "tt0113277,9,2024-01-21,Heat,movie,1995,Crime,Michael Mann\n"
    "tt0000002,8,2024-01-21,Fargo,tvEpisode,2014,Crime,\n",
    2024: "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Year,Genres,Directors\n"
    "tt0113277,9,2024-01-21,Heat,Heat,Movie,1995,Crime,Michael Mann\n"
    "tt0000002,8,2024-01-21,Fargo,Fargo,TV Mini Series,2014,Crime,\n",
    "spreadsheet": "\ufeffMy ratings\r\n\r\n CONST ;Your Rating;Date Rated;Title;Title Type;Year;Genres;Directors\r\n"
    "tt0113277;9,0;21/01/2024;Heat;Movie;1995.0;Crime;Michael Mann\r\n;;;;;;;\r\n"
    "tt0000002;8;21/01/2024;Fargo;TV Series;2014;Crime;\r\n",
}
TMDB_CSV = (
    "TMDb ID,IMDb ID,Type,Name,Release Date,Rating,Your Rating,Date Rated\n"
    "949,tt0113277,movie,Heat,1995-12-15T00:00:00Z,7.9,9.0,2024-01-21T00:00:00Z\n"
    "60622,tt0000002,tv,Fargo,2014-04-15T00:00:00Z,8.3,8.0,2024-01-21T00:00:00Z\n"
)


def build_google_maps_json(*locations, old_layout=False):
    """Return a Takeout file with a review for each (name, latitude, longitude) in `locations`."""
    date = "2024-01-21T00:00:00Z"
    text = "Great view."
    features = []
    for name, latitude, longitude in locations:
        if old_layout:
            properties = {"Published": date, "Star Rating": 4, "Review Comment": text}
            location = {"Location": {"Business Name": name}}
        else:
            properties = {
                "date": date,
                "five_star_rating_published": 4,
                "review_text_published": text,
            }
            location = {"location": {"name": name}}
        features.append(
            {
                "geometry": {"coordinates": [longitude, latitude]},
                "properties": properties | location if name else properties,
            }
        )
    return json.dumps({"type": "FeatureCollection", "features": features})


def write_export_file(directory, content, name="export"):
    """Write `content` as a file, or as a zip if it is a dict of files. Return the path.

    The default `name` has no extension, so that the format must be detected from the content.
    """
    path = directory / name
    if isinstance(content, dict):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry_name, entry_content in content.items():
                archive.writestr(entry_name, entry_content)
    else:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
