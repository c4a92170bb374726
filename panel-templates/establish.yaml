# The opening of every story.
format: 1
seconds: 3
coverage: [establish]
