# The rules are in one of Gradle's usual places, so they need not be named.
schema: 1
targets:
  app:
    order: name
    require-rule:
      - HSLcom/example/Launcher;->start()V
    max-methods: 30000
