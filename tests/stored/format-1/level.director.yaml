# How the cinematic mode films the level beside this file.
format: 1

cuts:
  - {film: solution-1, at: go ada yard hall, after: 1.1, seconds: 2.0, idiom: close-up}
