from typing import override

from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from reviewsite.accounts.api_tokens import authenticate_token
from reviewsite.accounts.models import Member, Token


class BearerTokenAuthentication(TokenAuthentication):
    """Authenticates `Authorization: Bearer <secret>` against members' personal tokens."""

    keyword = "Bearer"

    @override
    def authenticate_credentials(self, key: str) -> tuple[Member, Token]:
        if (token := authenticate_token(key)) is None:
            raise AuthenticationFailed("That token is not valid. It may have been revoked.")
        return token.member, token
