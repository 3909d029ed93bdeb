"""A small mock of GitHub's REST API on loopback, with the limits and failures that a test asks for."""

import dataclasses
import http.server
import itertools
import json
import re
import threading
import time
import urllib.parse

LONGEST_BODY = 65536
ACTIONS = "github-actions[bot]"


@dataclasses.dataclass
class Request:
    method: str
    path: str  # less /repos/owner/project/
    query: dict
    headers: dict
    body: object
    time: float


@dataclasses.dataclass
class Fault:
    """Answers in place of the mock. A status of 0 drops the connection; `acts` carries the request out first."""

    method: str
    path: str
    status: int
    headers: dict = dataclasses.field(default_factory=dict)
    body: object = dataclasses.field(default_factory=dict)
    times: int = 1
    acts: bool = False


def user(login):
    return {"login": login, "id": len(login), "type": "Bot" if login.endswith("[bot]") else "User"}


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        url = urllib.parse.urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        path = re.sub("^/repos/owner/project(/|$)", "", urllib.parse.unquote(url.path))
        query = dict(urllib.parse.parse_qsl(url.query))
        status, answer, headers = self.server.mock.answer(
            Request(self.command, path, query, dict(self.headers), body, time.monotonic()))
        self.close_connection = not status
        if status:
            data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(data)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def log_message(self, *arguments):
        pass


class GitHub:
    """Holds owner/project. The token is that of Actions, unless a test sets `login`.

    `routes` takes more endpoints: (method, pattern) to a function of the request and the pattern's groups, which gives
    a status and a body.
    """

    token = "ghs_theTokenOfTheMock"
    url = "https://github.com/owner/project"

    def __init__(self):
        self.login, self.page_size = ACTIONS, 100
        self.permissions = {"owner": "admin"}
        self.issues, self.comments, self.labels, self.requests, self.faults = [], [], [], [], []
        self.before = lambda request: None
        self.ids, self.lock = itertools.count(1000), threading.RLock()
        self.routes = {
            ("GET", "/user"): self.get_user,
            ("POST", "/graphql"): lambda request: (200, {"data": {"viewer": {"login": self.login}}}),
            ("GET", "collaborators/(.*)/permission"):
                lambda request, login: (200, {"permission": self.permissions.get(login, "read"), "user": user(login)}),
            ("GET", "labels"): lambda request: (200, self.labels),
            ("POST", "labels"): self.post_label,
            ("GET", "issues"): self.get_issues,
            ("POST", "issues"): lambda request: (201, self.add_issue(self.login, **request.body)),
            ("GET", r"issues/(\d+)"): lambda request, number: (200, self.issues[int(number) - 1]),
            ("PATCH", r"issues/(\d+)"): lambda request, number: self.edit(self.issues[int(number) - 1], request),
            ("POST", r"issues/(\d+)/labels"): self.label_issue,
            ("GET", r"issues/(\d+)/comments"): lambda request, number: (200, self.comments_on(int(number))),
            ("POST", r"issues/(\d+)/comments"):
                lambda request, number: (201, self.add_comment(int(number), self.login, request.body["body"])),
            ("GET", r"issues/comments/(\d+)"): lambda request, number: (200, self.comment(int(number))),
            ("PATCH", r"issues/comments/(\d+)"): lambda request, number: self.edit(self.comment(int(number)), request),
        }
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.mock = self
        self.api = f"http://127.0.0.1:{self.server.server_port}"
        self.settings = f"repository = {self.url}\napi = {self.api}\n"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def fail(self, *arguments, **options):
        self.faults.append(Fault(*arguments, **options))

    def writes(self):
        return [request for request in self.requests if request.method != "GET" and request.path != "/graphql"]

    def add_issue(self, login, title, body="", labels=(), **more):
        number = len(self.issues) + 1
        self.issues.append({"id": next(self.ids), "number": number, "title": title, "body": body, "state": "open",
                            "user": user(login), "labels": [{"name": name} for name in labels],
                            "html_url": f"{self.url}/issues/{number}", **more})
        return self.issues[-1]

    def add_comment(self, number, login, body):
        self.comments.append({"id": next(self.ids), "issue": number, "user": user(login), "body": body})
        self.comments[-1]["html_url"] = f"{self.url}/issues/{number}#issuecomment-{self.comments[-1]['id']}"
        return self.comments[-1]

    def comments_on(self, number):
        return [comment for comment in self.comments if comment["issue"] == number]

    def comment(self, number):
        return next(comment for comment in self.comments if comment["id"] == number)

    def edit(self, thing, request):
        thing.update(request.body)
        return 200, thing

    def get_user(self, request):
        refusal = 403, {"message": "Resource not accessible by integration"}
        return refusal if self.login.endswith("[bot]") else (200, user(self.login))

    def post_label(self, request):
        if any(label["name"].lower() == request.body["name"].lower() for label in self.labels):
            return 422, {"message": "Validation Failed", "errors": [{"code": "already_exists"}]}
        self.labels.append({"id": next(self.ids), **request.body})
        return 201, self.labels[-1]

    def label_issue(self, request, number):
        labels = self.issues[int(number) - 1]["labels"]
        labels += [{"name": name} for name in request.body["labels"] if {"name": name} not in labels]
        return 200, labels

    def get_issues(self, request):
        state, creator = request.query.get("state", "open"), request.query.get("creator")
        return 200, [issue for issue in reversed(self.issues)
                     if state in ("all", issue["state"]) and creator in (None, issue["user"]["login"])]

    def page(self, request, items):
        size, page = min(int(request.query.get("per_page", 30)), self.page_size), int(request.query.get("page", 1))
        links = {"prev": page - 1, "next": page + 1 if page * size < len(items) else 0}
        start = f"{self.api}/repos/owner/project/{request.path}?"
        header = ", ".join(f'<{start}{urllib.parse.urlencode({**request.query, "page": to})}>; rel="{name}"'
                           for name, to in links.items() if to)
        return 200, items[(page - 1) * size:page * size], {"Link": header} if header else {}

    def route(self, request):
        if request.headers.get("Authorization") != f"Bearer {self.token}" or not request.headers.get("User-Agent"):
            return 401, {"message": "Bad credentials"}, {}
        sent = request.body or {}
        if len(sent.get("body", "")) > LONGEST_BODY or len(sent.get("title", "")) > 256:
            return 422, {"message": "Validation Failed", "errors": [{"message": "body or title is too long"}]}, {}
        for (method, pattern), function in self.routes.items():
            if method == request.method and (match := re.fullmatch(pattern, request.path)):
                status, answer = function(request, *match.groups())
                return self.page(request, answer) if isinstance(answer, list) else (status, answer, {})
        return 404, {"message": "Not Found"}, {}

    def answer(self, request):
        self.before(request)
        with self.lock:
            self.requests.append(request)
            for fault in self.faults:
                if fault.times and fault.method == request.method and re.fullmatch(fault.path, request.path):
                    fault.times -= 1
                    if fault.acts:
                        self.route(request)
                    return fault.status, fault.body, fault.headers
            return self.route(request)
