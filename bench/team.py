"""Finding the base in a team's repository: many records, of main and of open branches."""

import re
from pathlib import Path

import history
from inputs import Inputs, write_rules
from jobs import Job
from measure import Command, Word, run


def path_of(number: int) -> str:
    return f"module{number % 30}/package{number % 1_000}/File{number}.kt"


def change(ref: str, number: int, files: int, parent: int) -> str:
    """A commit with the mark `number`, which rewrites one file."""
    header = history.commit_header(ref, number).replace("\n", f"\nmark :{number}\n", 1)
    return (f"{header}from :{parent}\nM 100644 inline {path_of(number * 7 % files)}\n"
            f"{history.data(f'change {number}')}")


def make_team_history(repository: Path, files: int, commits: int) -> list[str]:
    """Three in ten commits are on branches that stay open. Returns the ids, the oldest first."""
    repository.mkdir()
    history.git(repository, "init", "--quiet", "--initial-branch=main")
    script = history.commit_header("refs/heads/main", 1).replace("\n", "\nmark :1\n", 1) + "".join(
        f"M 100644 inline {path_of(file)}\n{history.data(str(file))}" for file in range(files))
    tip = 1
    for number in range(2, commits + 1):
        is_open = number % 10 < 3 or number == commits
        script += change(f"refs/heads/{f'open{number}' if is_open else 'main'}", number, files, tip)
        tip = tip if is_open else number
    # The last branch is squashed into a main that has moved on.
    script += change("refs/heads/main", commits + 1, files, tip)
    script += change("refs/heads/main", commits, files, commits + 1).replace(
        f"mark :{commits}\n", "")
    history.git(repository, "fast-import", "--quiet", "--export-marks=marks",
                feed=script.encode())
    return (repository / "marks").read_text().split()[1:2 * commits:2]


def find_base(inputs: Inputs, folder: Path, times: int) -> Job:
    repository = folder / "repository"
    revisions = make_team_history(repository, inputs.scaled(10_000 * times), inputs.scaled(1_000))
    write_rules(folder / "fresh.txt", [b"Lapp/Main;->run()V"])
    for revision in revisions:
        run(inputs.hotset, "update", "--fresh", folder / "fresh.txt", "--revision", revision,
            "--out", "out", folder=repository)
    history.git(repository, "gc", "--quiet")
    words: list[Word] = [inputs.hotset, "export", "--out", "out"]
    return Job(Command(words, repository, lambda out: re.findall(r"adopted  (\w+)", out.decode())),
               expected=[revisions[-1][:7]])
