# Both hooks run the hotset on PATH, and find their files themselves: a commit that only deletes a
# source file has none to pass. Use one or the other.
#
# The stages have their old names, because pre-commit before 3.2 refuses a file with the new ones.
# From 4.0 it warns of the old names once, when it clones this repository.
- id: hotset-fix
  name: hotset check --fix
  description: Does what hotset-check does, and also removes duplicate rules and sorts them.
  entry: hotset check --staged --fix
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, manual]
- id: hotset-check
  name: hotset check
  description: Checks baseline profile rules, and finds those of classes that the commit removes.
  entry: hotset check --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, manual]
