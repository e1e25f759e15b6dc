# What the pipelines in rules/ci/ expect at the top of a repository.
schema: 1
targets:
  app:
    app: app/build/outputs/apk/release/app-release.apk
    mapping: app/build/outputs/mapping/release/mapping.txt
    fresh: profiles
    out: build/hotset
