# What every camera runs. It starts afresh whenever the message board gives the camera an event, or takes one away.
format: 1
root:
  selector:
    - parallel: [{assert: engaged}, {loop: {tree: $idiom}}]
    - parallel: [{assert: not engaged}, {loop: {tree: wander}}]
