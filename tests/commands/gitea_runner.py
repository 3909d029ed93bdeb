"""Takes jobs from a real Gitea as its runner does, so that events, tokens, secrets and outputs are Gitea's own."""

import base64
import json
import time
import urllib.request

import yaml

from runner import Run
from workspace import wait_for


class Runner:
    def __init__(self, work, repository, labels):
        self.work, self.repository, self.headers, self.log = work, repository, {}, ""
        token = repository.call("POST", "actions/runners/registration-token")["token"]
        made = self.call("Register", name="test", token=token, labels=labels)["runner"]
        self.headers = {"x-runner-uuid": made["uuid"], "x-runner-token": made["token"]}

    def call(self, method, **body):
        request = urllib.request.Request(
            f"{self.repository.server.url}/api/actions/runner.v1.RunnerService/{method}", json.dumps(body).encode(),
            {"Content-Type": "application/json", **self.headers})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)

    def take(self):
        taken = {}
        deadline = time.monotonic() + 30
        wait_for(lambda: taken.update(self.call("FetchTask")) or "task" in taken or time.monotonic() > deadline)
        return taken["task"]

    def finish(self, task, result, outputs=()):
        state = {"id": task["id"], "result": f"RESULT_{result.upper()}"}
        self.call("UpdateTask", state=state, outputs={key: text for key, text in dict(outputs).items() if text})

    def run(self, task):
        """Gives the job's name, and how it ended."""
        github, needs = task["context"], task.get("needs", {})
        context = {f"github.{key}": value for key, value in github.items()}
        for kind in "secrets", "vars":
            context.update({f"{kind}.{key}": text for key, text in task.get(kind, {}).items()})
        context.update({f"needs.{job}.outputs.{key}": text for job, need in needs.items()
                        for key, text in need.get("outputs", {}).items()})
        context.update({"github.event.comment.body": github["event"].get("comment", {}).get("body"),
                        "origin": self.repository.url, "clone": self.repository.push_url()})
        event = self.work.top / "event.json"
        event.write_text(json.dumps(github["event"]))
        named = "server_url", "api_url", "repository", "ref_name", "run_number"
        variables = {f"GITHUB_{key.upper()}": github[key] for key in named}
        variables.update(GITEA_ACTIONS="true", GITHUB_EVENT_PATH=str(event))
        run = Run(self.work, yaml.safe_load(base64.b64decode(task["workflowPayload"])), context, variables)
        run.results = {job: need["result"].removeprefix("RESULT_").lower() for job, need in needs.items()}
        name, = run.workflow["jobs"]
        run.job(name)
        self.log += run.log
        self.finish(task, run.results[name], run.outputs)
        return name, run.results[name]

    def until(self, last):
        """Runs jobs until the one named `last` has run, and gives the results of all that were not skipped."""
        results = {}
        while last not in results:
            name, result = self.run(self.take())
            results.update({name: result} if result != "skipped" else {})
        return results
