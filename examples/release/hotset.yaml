# What the pipelines in rules/ci/ expect at the top of a repository.
# They export with `--names current`. For the names of the last compile, set their NAMES to published.
schema: 1
targets:
  app:
    app: app/build/outputs/apk/release/app-release.apk
    mapping: app/build/outputs/mapping/release/mapping.txt
    fresh: profiles
    # merge: follow # if each recording is made anew, as by Macrobenchmark
    out: build/hotset
