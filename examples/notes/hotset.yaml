schema: 1
targets:
  notes:
    app: build/notes.apk
    fresh: build/device.prof
    out: build/hotset
    # The default of 100 is for real apps; this one has a dozen methods.
    min-new-methods: 4
