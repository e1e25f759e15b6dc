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
