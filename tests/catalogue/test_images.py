from io import BytesIO

import pytest
from PIL import ExifTags, Image

from reviewsite.catalogue import images
from reviewsite.catalogue.images import MAX_SIDE_PIXELS, prepare_picture
from reviewsite.core.exceptions import InputError
from tests.factories import create_item

EXIF_ROTATE_90_CLOCKWISE = 6


def encode_image(image_format, mode="RGB", size=(40, 20), color=0, **save_options):
    file = BytesIO()
    Image.new(mode, size, color).save(file, image_format, **save_options)
    file.seek(0)
    return file


def test_photograph_is_rotated_downscaled_and_stripped_of_exif():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = EXIF_ROTATE_90_CLOCKWISE
    exif[ExifTags.Base.Model] = "My camera"
    picture = Image.open(prepare_picture(encode_image("JPEG", size=(3000, 2000), exif=exif)))
    assert picture.size == (600, MAX_SIDE_PIXELS)
    assert dict(picture.getexif()) == {}


@pytest.mark.parametrize(
    ("image_format", "mode"),
    [("JPEG", "CMYK"), ("PNG", "RGBA"), ("PNG", "I;16"), ("GIF", "P"), ("WEBP", "RGB")],
)
def test_each_supported_format_is_converted_to_jpeg(image_format, mode):
    picture = Image.open(prepare_picture(encode_image(image_format, mode, (1000, 10))))
    assert picture.format == "JPEG"


@pytest.mark.parametrize(
    "data",
    [b"", b"<svg onload=1/>", encode_image("PNG").read()[:50]],
    ids=["empty", "svg", "truncated"],
)
def test_unsupported_or_corrupt_file_is_rejected(data):
    with pytest.raises(InputError, match="not a whole"):
        prepare_picture(BytesIO(data))


def test_16_bit_greyscale_is_scaled_and_not_clipped():
    upload = encode_image("PNG", "I;16", (9, 9), color=257 * 80)
    assert Image.open(prepare_picture(upload)).getpixel((4, 4)) == (80, 80, 80)


def test_image_over_the_pixel_limit_is_rejected(monkeypatch):
    monkeypatch.setattr(images, "MAX_UPLOAD_PIXELS", 40 * 20 - 1)
    with pytest.raises(InputError, match="pixels"):
        prepare_picture(encode_image("PNG", size=(40, 20)))


def test_uploaded_picture_replaces_the_generated_cover_until_it_is_cleared(
    movie_catalogue, admin_client, django_capture_on_commit_callbacks
):
    item = create_item(movie_catalogue, "Fargo")
    upload = encode_image("PNG")
    upload.name = "poster.png"
    data = {"slug": "fargo", "title": "Fargo", "is_published": "on", "picture": upload}
    url = f"/admin/catalogue/item/{item.id}/change/"
    admin_client.post(url, data)
    item.refresh_from_db()
    assert f'<img src="{item.cover_url}"' in admin_client.get("/movies/").text
    assert f"http://testserver{item.cover_url}" in admin_client.get("/movies/fargo/").text
    assert admin_client.get(item.cover_url)["Content-Type"] == "image/jpeg"

    with django_capture_on_commit_callbacks(execute=True):
        admin_client.post(url, data | {"picture": "", "picture-clear": "on"})
    assert admin_client.get(item.cover_url).status_code == 404


@pytest.mark.parametrize(
    "path", ["pictures/none.jpg", "../secret-key", "pictures/../../secret-key"]
)
def test_media_url_serves_only_stored_pictures(db, client, path):
    assert client.get(f"/media/{path}", follow=True).status_code == 404
