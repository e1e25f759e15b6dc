schema: 1
targets:
  greeter:
    min-new-methods: 2 # the default of 100 suits a real app
