# Picking things up. Every other library builds on this one.
format: 1

actions:
  take:
    with: {who: hero, what: item}
    needs: [who near what]
    effects: [who has what]
    panel: take
    says: "{who} takes {what}."
