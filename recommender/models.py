from django.db import models

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue, Category, Item


class ModelSelection(models.Model):
    """The model that staff selected for one job of a catalogue. With no row, `blend` serves."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="model_selections")
    job = models.CharField(
        max_length=20, choices=[("recommend", "Suggestions"), ("predict", "Predicted stars")]
    )
    model = models.CharField(max_length=40)
    options = models.CharField(max_length=200, blank=True)
    """In the syntax of `train --options`."""

    class Meta:
        verbose_name = "choice of model"
        verbose_name_plural = "choices of model"
        constraints = [models.UniqueConstraint(fields=["catalogue", "job"], name="one_per_job")]

    def __str__(self) -> str:
        return f"{self.model} for {self.catalogue}"


class TrainingState(models.Model):
    """What outlives a catalogue's training runs: staff's requests and the validation results."""

    catalogue = models.OneToOneField(Catalogue, models.CASCADE, primary_key=True, related_name="+")
    requested_at = models.DateTimeField(null=True)
    """When staff requested a training run that has not finished yet."""
    is_paused = models.BooleanField(default=False)
    """Set by a rollback, which automatic training would undo."""
    validation_results = models.JSONField(default=list)
    """Each element is as `ValidationResult.to_json` returns it."""
    validated_at = models.DateTimeField(null=True)
    validated_data_version = models.BigIntegerField(default=0)
    """The data version that `validation_results` describe. Resetting it to 0 forces validation."""

    def __str__(self) -> str:
        return f"Training state of {self.catalogue}"

    @classmethod
    def get_or_default(cls, catalogue: Catalogue) -> TrainingState:
        """Return the row of `catalogue`, or an unsaved instance with the default values."""
        return cls.objects.filter(catalogue=catalogue).first() or cls(catalogue=catalogue)

    @classmethod
    def upsert(cls, catalogue: Catalogue, **field_values: object) -> None:
        cls.objects.update_or_create(catalogue=catalogue, defaults=field_values)


class Stage(models.TextChoices):
    """A stage of the training task. The admin shows the label when the stage fails."""

    FOLD_IN = "fold_in", "Taking in new items"
    TRAINING = "training", "Training"
    THESIS_RANKERS = "thesis_rankers", "Training for comparison"
    VALIDATION = "validation", "Measuring the models"
    COMPARISON = "comparison", "Comparing the models"


class StageFailure(models.Model):
    """The last exception of a stage for one catalogue. It is deleted when the stage succeeds."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="stage_failures")
    stage = models.CharField(max_length=20, choices=Stage)
    error = models.TextField()
    retry_at = models.DateTimeField()
    """The worker skips the stage until then, unless staff request a training run."""

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["catalogue", "stage"], name="one_failure_per_stage")
        ]

    def __str__(self) -> str:
        return f"{self.get_stage_display()} failed, with {self.error}"


class Comparison(models.Model):
    """The last result of the `compare` experiment for a catalogue, and any pending request."""

    catalogue = models.OneToOneField(Catalogue, models.CASCADE, primary_key=True, related_name="+")
    requested_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    duration_seconds = models.FloatField(default=0)
    tables = models.JSONField(default=list)
    """Each element is as `ResultTable.to_json` returns it."""
    notes = models.JSONField(default=list)
    error = models.TextField(blank=True)
    """Why the last attempt failed. `tables` and `notes` then hold the result before it."""

    def __str__(self) -> str:
        return f"Comparison of {self.catalogue}"


class Dismissal(models.Model):
    """A member's "Not interested". It excludes the item, and is not used as training data."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="dismissals", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="dismissals")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["member", "item"], name="one_dismissal")]

    def __str__(self) -> str:
        return f"{self.member} is not interested in {self.item}"


class Interest(models.Model):
    """A category picked at onboarding. It guides recommendations until the member likes an item."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="interests", db_index=False)
    category = models.ForeignKey(Category, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "category"], name="one_interest")]

    def __str__(self) -> str:
        return str(self.category)
