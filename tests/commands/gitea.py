"""A real Gitea on loopback, in a temporary folder. scripts/setup-tools installs it, and LANE_TOOLS says where."""

import base64
import contextlib
import itertools
import json
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from workspace import wait_for

PASSWORD = "only-for-tests-1"
SETTINGS = """\
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1$8
[api]
MAX_RESPONSE_ITEMS = 3
[indexer]
ISSUE_INDEXER_TYPE = db
[oauth2]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
"""


def tool(name):
    """The path of a program from scripts/setup-tools. Without LANE_TOOLS the test is skipped."""
    if not os.environ.get("LANE_TOOLS"):
        pytest.skip(f"needs {name}: run scripts/setup-tools, and set LANE_TOOLS to the folder that it prints")
    return Path(os.environ["LANE_TOOLS"], name)


class Gitea:
    """Its lists have pages of three. "admin" runs the site; `token` makes other accounts."""

    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"
        self.tokens, self.issued = {}, []
        self.numbers = itertools.count(1)

    def request(self, method, path, body, authorization):
        headers = {"Content-Type": "application/json", "Authorization": authorization}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
            text = reply.read().decode()
            return json.loads(text) if "json" in reply.headers.get("Content-Type", "") and text else text

    def call(self, method, path, body=None, user="admin"):
        return self.request(method, path, body, f"token {self.token(user)}")

    def token(self, user):
        if user not in self.tokens:
            if user != "admin":
                account = {"username": user, "email": f"{user}@example.invalid", "password": PASSWORD}
                self.call("POST", "admin/users", {**account, "must_change_password": False})
            self.tokens[user] = self.new_token(user, "all")
        return self.tokens[user]

    def new_token(self, user, *scopes):
        login = "Basic " + base64.b64encode(f"{user}:{PASSWORD}".encode()).decode()
        made = self.request("POST", f"users/{user}/tokens", {"name": f"t{len(self.issued)}", "scopes": scopes}, login)
        self.issued.append(made["sha1"])
        return made["sha1"]

    def answers(self):
        with contextlib.suppress(OSError):
            return self.request("GET", "version", None, "")


class Repository:
    """A new, empty and public one, of the account "owner"."""

    def __init__(self, server):
        self.server = server
        made = server.call("POST", "user/repos", {"name": f"project{next(server.numbers)}"}, user="owner")
        self.name, self.url = made["full_name"], made["html_url"]
        self.settings = f"repository = {self.url}\nforge = gitea\n"

    def call(self, method, path, body=None, user="owner"):
        return self.server.call(method, f"repos/{self.name}/{path}".rstrip("/"), body, user)

    def invite(self, user, permission):
        """Gives the account's token."""
        token = self.server.token(user)
        self.call("PUT", f"collaborators/{user}", {"permission": permission})
        return token

    def push_url(self, user="owner"):
        return self.url.replace("://", f"://{user}:{self.server.token(user)}@") + ".git"

    def issues(self):
        pages = (self.call("GET", f"issues?state=all&type=issues&page={page}") for page in itertools.count(1))
        return sorted(itertools.chain(*itertools.takewhile(bool, pages)), key=lambda issue: issue["number"])

    def comments(self, number):
        return self.call("GET", f"issues/{number}/comments")


@contextlib.contextmanager
def running_gitea():
    installed = tool("gitea")
    with tempfile.TemporaryDirectory(prefix="gitea") as folder, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        settings = Path(folder, "app.ini")
        settings.write_text(SETTINGS.format(port=port, folder=folder))
        # Gitea refuses to run as root, and another user may not be able to reach the checkout.
        command = [shutil.copy(installed, folder), "--work-path", folder, "--config", settings]
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        options = {"cwd": folder, "env": {"PATH": os.environ["PATH"], "HOME": folder, "USER": account.pw_name}}
        if os.geteuid() == 0:
            options.update(user=account.pw_uid, group=account.pw_gid, extra_groups=[])
            for path in folder, settings:
                os.chown(path, account.pw_uid, account.pw_gid)
        probe.close()
        with subprocess.Popen([*command, "web"], **options) as process:
            try:
                server = Gitea(port)
                wait_for(lambda: process.poll() is not None or server.answers())
                assert process.poll() is None, "Gitea did not start"
                admin = ["--username=admin", f"--password={PASSWORD}", "--email=admin@example.invalid", "--admin"]
                subprocess.run([*command, "admin", "user", "create", *admin], check=True, **options)
                yield server
            finally:
                process.kill()
