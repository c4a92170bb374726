format: 1
use: [basics]
hero: Ada   # With a `hero` and a `goal`, it is also a level to solve.
rooms: {parlour: {theme: lounge}, kitchen: {theme: kitchen}, garden: {theme: garden}}
doors: [{between: [parlour, kitchen]}, {between: [parlour, garden]}]
cast: {Ada: {in: parlour, look: dress}, Ben: {in: parlour, look: gentleman}, Gran: {in: garden, look: dowager}}
things: {teapot: {in: kitchen, look: kettle}}
facts: [ada wants praise, ben wants praise]
goal: [ada is thanked]
actions:
  take: {with: {who: character, what: item}, needs: [who near what], effects: [who has what]}   # Anyone may.
  serve:
    with: {who: character, other: gran, what: teapot}
    needs: [who has what, who near other]
    effects: [other has what, who is thanked, other likes who += 4]
    panel: give
    says: "{who} brings {other} her tea."
    lines: [other: "How kind of you!"]
story:
  goals: {praise: {with: {who: character}, until: [who is thanked], says: be the one whom Gran thanks}}
  endings: {ada-is-thanked: {when: ada is thanked}, ben-is-thanked: {when: ben is thanked}}
