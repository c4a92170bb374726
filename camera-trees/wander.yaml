# With no event, it looks round the rooms near the action.
format: 1
root:
  sequence:
    - cut: wander
    - pan: {by: 22, seconds: 3}
    - pan: {by: -44, seconds: 4}
