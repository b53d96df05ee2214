from typing import ClassVar, Self

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models

from reviewsite.core.routing import format_id_slug, reverse_cached

MAX_SOURCE_ID_LENGTH = 80
_SOURCE_MEMBER_NAME_PREFIX = "Member "


class Origin(models.TextChoices):
    """How an account was created: by signing up, by an import, or by the simulator."""

    LOCAL = "local"
    IMPORTED = "imported"
    SIMULATED = "simulated"


class MemberQuerySet(models.QuerySet["Member"]):
    def simulated(self) -> Self:
        return self.filter(origin=Origin.SIMULATED)

    def with_name(self, name: str) -> Self:
        """Filter by username, or by an imported member's source id or display name."""
        name = name.strip()
        source_id = name.removeprefix(_SOURCE_MEMBER_NAME_PREFIX)
        matches_source_id = models.Q(source_id=source_id) & ~models.Q(source="")
        return self.filter(models.Q(username=name.lower()) | matches_source_id)

    def for_catalogue(self, slug: str) -> Self:
        """Exclude the members that were imported into a catalogue other than `slug`."""
        return self.filter(models.Q(source="") | models.Q(source__startswith=f"{slug}:"))


class MemberManager(UserManager["Member"]):
    """Migration 0001 imports this class, so it must keep its name and module."""

    def get_queryset(self) -> MemberQuerySet:
        return MemberQuerySet(self.model, using=self._db)

    def all(self) -> MemberQuerySet:
        return self.get_queryset()


class Member(AbstractUser):
    """The user model. An imported or simulated member is identified by `source` and `source_id`."""

    origin = models.CharField(
        max_length=10, choices=Origin, db_default=Origin.LOCAL, default=Origin.LOCAL, db_index=True
    )
    source = models.CharField(max_length=61, blank=True, help_text="catalogue:source, if imported")
    source_id = models.CharField(max_length=MAX_SOURCE_ID_LENGTH, blank=True)

    is_awaiting_approval = models.BooleanField(
        "waiting for approval", default=False, db_default=False, editable=False
    )
    suspended_at = models.DateTimeField(null=True, editable=False)
    """The latest suspension, even if lifted. It invalidates earlier sessions and reset links."""

    objects: ClassVar[MemberManager] = MemberManager()

    class Meta:
        indexes = [models.Index(fields=["source", "source_id"])]
        permissions = [("moderate_member", "Can approve, suspend and issue reset links")]

    def __str__(self) -> str:
        return f"{_SOURCE_MEMBER_NAME_PREFIX}{self.source_id}" if self.source_id else self.username

    def get_absolute_url(self) -> str:
        name = "" if self.source_id else self.username
        return reverse_cached("member", format_id_slug(self.id, name))

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}{self.suspended_at or ''}"

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Lower-case `username`, as allauth does at login, however the account is created.

        The generated usernames of imported members contain a colon, and are left unchanged.
        """
        return username if ":" in username else super().normalize_username(username).lower()


class Token(models.Model):
    """A personal API token. Only the SHA-256 digest of its secret is stored."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
