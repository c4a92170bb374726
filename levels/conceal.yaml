# The Groom has come with gifts and prizes to win the Bride's father over. She would rather not marry.
# After the game of the same name in Joana Almeida's "Stories, Agents and Videotapes".
format: 1
title: Conceal
hero: bride

kinds:
  belonging: item
  gift: belonging
  parcel: gift
  prize: belonging
  tool: item
  destroyer: tool
  tamperer: tool
  junk: tool
  hider: fixture

rooms:
  hall:         {theme: mansion, at: [7, 0], size: [8, 12]}
  drawing-room: {theme: drawing-room, at: [15, 0], size: [8, 7]}
  study:        {theme: private-study, at: [15, 7], size: [8, 5]}
  dining-room:  {theme: dining, at: [0, 0], size: [7, 6]}
  kitchen:      {theme: kitchen, at: [0, 6], size: [7, 6]}
  guest-room:   {theme: bedroom, at: [4, 12], size: [7, 6]}
  library:      {theme: library, at: [11, 12], size: [8, 6]}

doors:
  - between: [hall, drawing-room]
  - between: [hall, dining-room]
  - between: [hall, kitchen]
  - between: [hall, guest-room]
  - between: [hall, library]
  - between: [dining-room, kitchen]
  - between: [drawing-room, study]
  - between: [study, library]

cast:
  bride:  {in: hall, look: young-bride, label: the Bride}
  groom:  {in: drawing-room, look: bridegroom, label: the Groom}
  father: {in: drawing-room, look: patriarch, label: the Father}

things:
  vase:    {kind: gift, in: dining-room, look: vase}
  cigars:  {kind: parcel, in: guest-room, look: cigars, label: the cigar box}
  trophy:  {kind: prize, in: guest-room, look: trophy}
  diploma: {kind: prize, in: library, look: diploma}
  mallet:  {kind: destroyer, in: kitchen, look: wooden-mallet}
  paint:   {kind: tamperer, in: library, look: paint-pot, label: the pink paint}
  boot:    {kind: junk, in: hall, look: old-boot, label: an old boot}
  book:    {held-by: father, look: book, label: his book}
  hamper:  {kind: hider, in: kitchen, look: hamper}
  chest:   {kind: hider, in: hall, look: chest}

numbers:
  opinion: [-4, 4]
  minutes: [0, 12]

facts:
  - bride wants freedom
  - groom wants favour
  - groom wants answer
  - groom wants belongings-safe
  - father wants good-name
  - father wants prestige
  - father wants dignity
  - father wants peace
  - groom likes bride = 6
  - bride likes groom = -4
  - father likes bride = 6
  - bride likes father = 3

# As a level, the Bride has until dinner to spoil enough. The reactions then stand in for the two men.
every-step: [bride minutes += 1]
goal: [groom is refused]
fail: [groom is accepted]

x-alone: &alone {none: {witness: character}, where: [witness near who, witness is not who]}

actions:
  take:
    with: {who: [bride, groom], what: [belonging, tool]}
    needs: [who near what, what is not ruined, {any: [who is groom, not what is prize]}, {any: [who is bride, what is belonging]}]
    effects: [who has what]
    takes: 3
    says: "{who} takes {what}."
  hide:
    with: {who: bride, what: gift, where: hider}
    needs: [who has what, who near where, *alone]
    effects: [where has what, what is spoilt, who hope += 3]
    tags: [sabotage]
    panel: stash
    says: "{who} hides {what} in {where}."
  destroy:
    with: {who: bride, what: prize, means: destroyer}
    needs: [who near what, who has means, what is not spoilt, *alone]
    effects: [what is ruined, what is spoilt, who gloating += 4]
    tags: [sabotage]
    takes: 6
    panel: wreck
    says: "{who} wrecks {what} with {means}."
  tamper:
    with: {who: bride, what: prize, means: tamperer}
    needs: [who near what, who has means, what is not spoilt, *alone]
    effects: [what is tampered, what is spoilt, who gloating += 5]
    tags: [sabotage]
    takes: 8
    panel: daub
    says: "{who} daubs the back of {what} with {means}."
  swap:
    with: {who: bride, what: parcel, for: junk}
    needs: [who near what, who has for, what is not spoilt, *alone]
    effects: [what is tampered, what is spoilt, not who has for, who gloating += 5]
    tags: [sabotage]
    takes: 6
    panel: stash
    says: "{who} empties {what}, and packs {for} in it."
  announce-dinner:
    with: {who: bride}
    needs: [who near father, {none: {what: gift}, where: [who has what]}]
    effects: [who minutes = 12]
    incidental: true
    panel: say
    says: "{who} comes in, all innocence."

  retrieve:
    with: {who: groom, what: gift, where: hider}
    needs: [who near where, where has what]
    effects: [who has what]
    panel: take
    says: "{who} finds {what} in {where}."
    thwarted: "{who} looks for {what} in {where}, but it is not there."
  reclaim:
    with: {who: groom, from: bride, what: gift}
    needs: [who near from, from has what]
    effects: [who has what, from shame += 4, who likes from -= 2]
    panel: snatch
    says: "{who} catches {from} with {what}."
    lines: [who: "Mine, I think."]
  give:
    with: {who: groom, what: gift, to: father}
    needs: [who has what, who near to]
    effects:
      - to has what
      - what is offered
      - {if: what is tampered, then: [to opinion -= 1, to anger += 5, who shame += 6]}
      - {if: what is not tampered, then: [to opinion += 1]}
    takes: 7
    says: "{who} gives {what} to {to}."
  boast:
    with: {who: groom, what: prize, to: father}
    needs: [who has what, who near to, what is not offered]
    effects: [what is offered, {if: what is tampered, then: [to opinion -= 1, to anger += 5, who shame += 6]}]
    takes: 9
    panel: boast
    outcomes:
      brief: {chance: 5, effects: {if: what is not tampered, then: to opinion += 1}, says: "{who} shows {what} to {to}."}
      endless: {says: "{who} shows {what} to {to}, and goes on far too long."}
  propose:
    with: {who: groom, to: father}
    needs: [who near to]
    effects: [who is asking]
    panel: plead
    says: "{who} asks the question."
    lines: [who: "Sir, may I marry your daughter?"]

  bless:
    with: {who: father, whom: groom}
    needs: [who near whom, whom is asking, who opinion >= 2]
    effects: [whom is accepted]
    panel: shake-hands
    says: "{who} shakes {whom} by the hand."
    lines: [who: "Welcome to the family."]
  refuse:
    with: {who: father, whom: groom}
    needs: [who near whom, whom is asking, who opinion < 2]
    effects: [whom is refused]
    panel: dismiss
    says: "{who} shows {whom} the door."
    lines: [who: "Not in a hundred years."]
  read:
    with: {who: father, what: book}
    needs: [who in study, who has what]
    effects: [who is rested]
    takes: 12
    says: "{who} reads {what}."

reactions:
  dinner:
    with: {who: groom, to: father}
    when: [bride minutes = 12, who is not asking]
    effects: [who is asking, who near to]
    panel: plead
    says: "It is time for dinner, and {who} makes his case."
  presented:
    with: {who: groom, what: belonging, to: father}
    when: [who is asking, what is not offered, what is not ruined, {none: {where: hider}, where: [where has what]}]
    effects:
      - what is offered
      - who has what
      - {if: what is tampered, then: [to opinion -= 1]}
      - {if: what is not tampered, then: [to opinion += 1]}
    panel: boast
    says: "{who} presents {what} to {to}."
  blessing:
    with: {who: father, whom: groom}
    when: [whom is asking, who opinion >= 2]
    effects: [whom is accepted]
    panel: shake-hands
    says: "{who} gives his blessing."
  refusal:
    with: {who: father, whom: groom}
    when: [whom is asking, who opinion < 2]
    effects: [whom is refused]
    panel: dismiss
    says: "{who} shows {whom} the door."

story:
  without: [every-step, dinner, presented, blessing, refusal]
  unseen: [tampered, spoilt, hider]
  opening:
    - with: {place: [hall, dining-room, kitchen, library, guest-room]}
      effects: [bride in place]
  goals:
    freedom:
      with: {who: bride}
      importance: 8
      until: [groom is refused]
      fails: [groom is accepted, father opinion >= 3]
      by: [discredit]
      says: escape the marriage
    discredit:
      with: {who: bride}
      by: [hide-gift, swap-gift, destroy-prize, tamper-with-prize]
      says: discredit the Groom
    hide-gift: &hiding
      with: {who: bride, what: gift}
      when: [what is not offered]
      until: [what is spoilt]
      using: [take, hide]
      says: "hide {what}"
    swap-gift: {<<: *hiding, using: [take, swap], says: "put something worse in {what}"}
    destroy-prize: {<<: *hiding, with: {who: bride, what: prize}, using: [take, destroy], says: "destroy {what}"}
    tamper-with-prize: {<<: *hiding, with: {who: bride, what: prize}, using: [take, tamper], says: "deface {what}"}

    favour:
      with: {who: groom}
      importance: 7
      until: [father opinion >= 3]
      by: [give-gift, show-prize]
      says: win the Father over
    give-gift:
      with: {who: groom, what: gift}
      until: [what is offered]
      using: [take, retrieve, reclaim, give]
      says: "make a present of {what}"
    show-prize:
      with: {who: groom, what: prize}
      until: [what is offered]
      using: [take, boast]
      says: "show off {what}"
    answer:
      with: {who: groom}
      importance: 6
      until: [who is accepted]
      fails: [who is refused]
      by: [ask]
      says: marry the Bride
    ask: {with: {who: groom}, until: [who is asking], using: [propose], says: ask for her hand}
    belongings-safe:
      with: {who: groom, what: belonging}
      importance: 4
      fails: [what is ruined, bride has what]

    good-name:
      with: {who: father}
      importance: 7
      when: [groom is asking]
      until: {any: [groom is accepted, groom is refused]}
      using: [bless, refuse]
      says: do right by the family's name
    prestige: {with: {who: father}, importance: 4, until: [who opinion >= 4], using: [], says: gain a son to be proud of}
    dignity: {with: {who: father, what: belonging}, importance: 6, fails: [what is tampered]}
    peace: {with: {who: father}, importance: 2, until: [who is rested], using: [read], says: have some peace}
  endings:
    wedding: {when: groom is accepted, says: The wedding is on.}
    no-wedding: {when: groom is refused, says: There will be no wedding.}
