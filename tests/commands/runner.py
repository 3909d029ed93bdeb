"""Runs the jobs of a workflow that `init` wrote: its shell steps, and stand-ins for its actions."""

import json
import re
import shutil
import subprocess

import yaml

from workspace import BUILD, skip_if_unable_to_run

# Stands for a checkout of lanelab, which these would build.
LANELAB = {"run": f"#!/bin/sh\nmkdir -p build/bin && ln -s '{BUILD}/bin/lanelab' build/bin/\n",
           "scripts/build-quickly": f"#!/bin/sh\necho '{BUILD}/bin'\n",
           "scripts/setup": "#!/bin/sh\n"}


def lanelab_source(work):
    for name, text in LANELAB.items():
        work.write(f"../lanelab/{name}", text)
        (work.top / "lanelab" / name).chmod(0o755)
    work.commit("../lanelab")
    return f"{work.top}/lanelab@{work.git('rev-parse', 'HEAD', folder='../lanelab')}"


class Run:
    def __init__(self, work, workflow, context, variables=()):
        """`context` has what expressions name, such as "github.token", and "clone", the address to check out from."""
        self.work, self.context, self.variables = work, dict(context), dict(variables)
        self.workflow = workflow
        self.folder = work.top / f"run{len(list(work.top.glob('run*')))}"
        self.results, self.outputs, self.log = {}, {}, ""

    def value(self, expression):
        if expression == "join(needs.*.result, ' ')":
            return " ".join(self.results.values())
        return next(filter(None, (self.context.get(name) for name in expression.split(" || "))), "")

    def fill(self, text):
        return re.sub(r"\$\{\{ (.*?) \}\}", lambda match: self.value(match[1]), str(text))

    def holds(self, condition):
        python = condition.replace("always()", "True").replace("&&", "and").replace(" !s", " not s")
        python = re.sub(r"\b(?:needs|github|steps|vars)\.[\w.]+", lambda match: repr(self.value(match[0])), python)
        return eval(python, {"contains": lambda text, part: part.lower() in text.lower(),
                             "startsWith": str.startswith})

    def use(self, action, inputs, place, environment):
        stored, path = self.work.top / "artifacts", self.fill(inputs.get("path", ""))
        if action == "actions/checkout":
            assert inputs["persist-credentials"] in (False, "false")
            depth = [] if inputs.get("fetch-depth") in (0, "0") else ["--depth=1"]
            commit = self.fill(inputs.get("ref", "")) or self.context["github.sha"]
            for command in (["init", "-q"], ["remote", "add", "origin", self.context["origin"]],
                            ["fetch", "-q", *depth, self.context["clone"], commit,
                             *([] if depth else ["+refs/heads/*:refs/remotes/origin/*"])], ["checkout", "-q", commit]):
                subprocess.run(["git", *command], cwd=place, env=environment, check=True)
        elif action in ("actions/upload-artifact", "actions/upload-pages-artifact"):
            shutil.copytree(path, stored, dirs_exist_ok=True)
        elif action == "actions/download-artifact":
            shutil.copytree(stored, path)

    def shell(self, step, place, environment):
        outputs, paths = place.parent / "outputs", place.parent / "paths"
        outputs.write_text("")
        paths.touch()
        assert "${{" not in step["run"]
        script = step["run"].replace(" --confirm", " --confirm --time=0.05")
        skip_if_unable_to_run(script)
        own = {name: self.fill(text) for name, text in {**self.workflow.get("env", {}), **step.get("env", {})}.items()}
        own.update(GITHUB_OUTPUT=outputs, GITHUB_PATH=paths, GITHUB_STEP_SUMMARY=self.folder / "summary",
                   PATH=":".join([*paths.read_text().split(), environment["PATH"]]))
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], env={**environment, **own}, text=True,
                              cwd=place / self.workflow["defaults"]["run"]["working-directory"],
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.log += done.stdout
        for name, text in (line.split("=", 1) for line in outputs.read_text().splitlines()):
            self.context[f"steps.{step['id']}.outputs.{name}"] = text
        done.check_returncode()

    def steps(self, job, name):
        place, temporary = self.folder / name / "checkout", self.folder / name / "temp"
        place.mkdir(parents=True)
        temporary.mkdir()
        environment = {key: text for key, text in self.work.env.items() if not key.endswith("_TOKEN")}
        environment.update(self.variables, RUNNER_TEMP=str(temporary), GITHUB_WORKSPACE=str(place))
        self.context["runner.temp"], succeeded = str(temporary), True
        for step in job["steps"]:
            if not (self.holds(step["if"]) if "if" in step else succeeded):
                continue
            try:
                if "uses" in step:
                    self.use(step["uses"].split("@")[0], step.get("with", {}), place, environment)
                else:
                    self.shell(step, place, environment)
                self.context[f"steps.{step.get('id')}.outcome"] = "success"
            except (subprocess.CalledProcessError, FileNotFoundError):
                succeeded = False
        return succeeded

    def job(self, name):
        job = self.workflow["jobs"][name]
        self.results[name] = "skipped"
        if not self.holds(job.get("if", "True")):
            return
        successes = []
        for target in json.loads(self.context["needs.accept.outputs.matrix"]) if "strategy" in job else [{"name": ""}]:
            self.context["matrix.target.name"] = target["name"]
            successes.append(self.steps(job, name + target["name"]))
        self.results[name] = "success" if all(successes) else "failure"
        for key, text in job.get("outputs", {}).items():
            self.context[f"needs.{name}.outputs.{key}"] = self.outputs[key] = self.fill(text)

    def all(self):
        for name in self.workflow["jobs"]:
            self.job(name)
        return self.results


def start(work, name, commit, source, github=None, **variables):
    origin = str(work.top / "origin")
    context = {"github.sha": commit, "origin": origin, "clone": f"file://{origin}", "vars.LANELAB_SOURCE": source,
               "github.token": github and github.token}
    return Run(work, yaml.safe_load((work.path / ".github/workflows" / name).read_text()), context, variables)


def with_origin(work):
    work.lanelab("init", "--forge=github")
    work.git("clone", "-q", "--bare", ".", work.top / "origin")
    work.git("remote", "add", "origin", work.top / "origin")
    return lanelab_source(work)


def written(work):
    return sorted(str(path.relative_to(work.path)) for path in work.path.glob(".git[he]*/workflows/*"))
