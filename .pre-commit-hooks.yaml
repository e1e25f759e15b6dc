# Both hooks run the hotset on PATH, and find their files themselves: a commit that only deletes a
# source file has none to pass. Use one or the other.
- id: hotset-fix
  name: hotset check --fix
  description: Does what hotset-check does, and also removes duplicate rules and sorts them.
  entry: hotset check --staged --fix
  language: system
  pass_filenames: false
  always_run: true
- id: hotset-check
  name: hotset check
  description: Checks baseline profile rules, and finds those of classes that the commit removes.
  entry: hotset check --staged
  language: system
  pass_filenames: false
  always_run: true
