from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from reviewsite.accounts.models import Token
from reviewsite.api.serializers.common import AuthorSerializer


class PasswordSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(max_length=4096, trim_whitespace=False)


class CredentialsSerializer(PasswordSerializer):
    username = serializers.CharField(max_length=150)


@extend_schema_serializer(component_name="Standing")
class SessionSerializer(serializers.Serializer[Any]):
    member = AuthorSerializer(allow_null=True)
    csrf_token = serializers.CharField(
        help_text="A browser sends it as `X-CSRFToken` with every write."
    )


class TokenSerializer(serializers.Serializer[Token]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=Token._meta.get_field("name").max_length)
    made_at = serializers.DateTimeField(source="created_at", read_only=True)
    used_on = serializers.DateField(source="last_used_on", read_only=True, allow_null=True)


class NewTokenSerializer(serializers.Serializer[Any]):
    token = TokenSerializer()
    secret = serializers.CharField(help_text="It is shown only this once.")
