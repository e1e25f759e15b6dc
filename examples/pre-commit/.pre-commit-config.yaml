# A project can also take this hook from hotset's repository: see docs/pre-commit.md.
repos:
  - repo: local
    hooks:
      - id: hotset-check
        name: hotset check
        entry: hotset check --staged
        language: system
        pass_filenames: false
        always_run: true
        # From pre-commit 3.2, write [pre-commit, pre-merge-commit, manual]. 4.0 warns of these.
        stages: [commit, merge-commit, manual]
