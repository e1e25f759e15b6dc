"""Scratch repositories."""

from support import run


def git(*arguments, **options):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid",
                "-c", "init.defaultBranch=main"]
    return run("git", *settings, *arguments, **options).stdout.strip()


def commit(message="change", **options):
    """Makes an empty commit and returns its id."""
    git("commit", "--allow-empty", "-qm", message, **options)
    return git("rev-parse", "HEAD", **options)


def init(**options):
    """Makes a repository with one commit, and returns that."""
    git("init", "-q", **options)
    return commit("first", **options)
