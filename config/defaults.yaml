# What applies where a project's precedent.yaml is silent. docs/settings.md explains each key.
exclude: []
languages: [rust, typescript, python]
min_score: 0.5
tests: true
filter: true
