# Of a cause that is not to be seen.
format: 1
like: collapse
fits: {words: [], when: []}
acting:
  actor:
    - {at: 0.4, pose: choke}
    - {at: 0.68, pose: choke}
holds: []
