"""Helpers that submit the admin's forms as a browser does."""

from django.contrib.auth.models import Group
from django.test import Client

from tests.factories import create_member


def create_staff_client(group_name):
    """Return a client that is signed in as a new staff member of the group `group_name`."""
    member = create_member(is_staff=True)
    member.groups.add(Group.objects.get(name=group_name))
    client = Client()
    client.force_login(member)
    return client


def run_admin_action(client, action, *instances, query="", **form_data):
    """Run a changelist action on `instances`. Any `form_data` also confirms its intermediate page.

    To confirm a page that has no fields, pass `answered=""`.
    """
    opts = instances[0]._meta
    data = {"action": action, "_selected_action": [instance.id for instance in instances]}
    if form_data:
        data |= {"answered": "", **form_data}
    return client.post(f"/admin/{opts.app_label}/{opts.model_name}/{query}", data, follow=True)


def submit_admin_form(client, path, **form_data):
    """Post `form_data` to `path`, which is relative to /admin/."""
    return client.post(f"/admin/{path}", {"answered": "", **form_data}, follow=True)


def select_model(client, model_type, model_name, **options):
    """Submit the form that selects a model, with `options` overriding its initial values."""
    path = f"models/choose/{model_type}/?model={model_name}"
    form = client.get(f"/admin/{path}", follow=True).context.get("form") or ()
    initial_data = {field.name: field.value() for field in form}
    return submit_admin_form(client, path, **initial_data | options)
