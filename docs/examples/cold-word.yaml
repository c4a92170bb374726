# For levels/madame-bovary.yaml.
format: 1
interventions:
  - {at: 64, say: "You take all this too seriously.", from: rodolphe, to: emma, tone: cold}
