"""Fills a new Label Studio database with one project, its tasks and its raters, and prints their session cookies."""

import json
import sys

from label_studio.server import _setup_env

_setup_env()

from django.conf import settings
from django.core.management import call_command
from django.test import Client
from organizations.models import Organization
from projects.models import Project
from users.models import User

with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)
call_command("migrate", verbosity=0)

users = [User.objects.create_user(email=f"rater{n}@example.org", password=None) for n in range(job["raters"])]
organization = Organization.create_organization(created_by=users[0], title="Benchmark")
clients = []
for user in users:
    organization.add_user(user)
    user.active_organization = organization
    user.save()
    clients.append(Client())
    clients[-1].force_login(user, backend="django.contrib.auth.backends.ModelBackend")

questions = "".join(f'<Rating name="{name}" toName="output" maxRating="5"/>' for name in job["criteria"])
project = Project.objects.create(
    title="Benchmark",
    organization=organization,
    created_by=users[0],
    maximum_annotations=job["ratersPerItem"],
    label_config=f'<View><Text name="source" value="$source"/><Text name="output" value="$output"/>{questions}</View>',
)
reply = clients[0].post(f"/api/projects/{project.id}/import", job["pairs"], content_type="application/json")
assert reply.status_code == 201, reply.content

name = settings.SESSION_COOKIE_NAME
print(json.dumps({"project": project.id, "cookies": [f"{name}={client.cookies[name].value}" for client in clients]}))
