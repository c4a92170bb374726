# Conceal with a full house: two more who plot against the match, and two who undo their work.
format: 1
title: Conceal, with Seven
hero: bride

kinds:
  plotter: character
  helper: character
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
  bride:   {kind: plotter, in: hall, look: young-bride, label: the Bride}
  groom:   {in: drawing-room, look: bridegroom, label: the Groom}
  father:  {in: drawing-room, look: patriarch, label: the Father}
  brother: {kind: plotter, in: kitchen, look: bully, label: the Brother}
  rival:   {kind: plotter, in: library, look: country-squire, label: the Rival}
  mother:  {kind: helper, in: study, look: dowager, label: the Mother}
  maid:    {kind: helper, in: dining-room, look: maid, label: the Maid}

things:
  vase:    {kind: gift, in: dining-room, look: vase}
  cigars:  {kind: parcel, in: guest-room, look: cigars, label: the cigar box}
  present: {kind: parcel, in: hall, look: present}
  trophy:  {kind: prize, in: guest-room, look: trophy}
  diploma: {kind: prize, in: library, look: diploma}
  medal:   {kind: prize, in: dining-room, look: prize-medal}
  mallet:  {kind: destroyer, in: kitchen, look: wooden-mallet}
  paint:   {kind: tamperer, in: library, look: paint-pot, label: the pink paint}
  boot:    {kind: junk, in: hall, look: old-boot, label: an old boot}
  book:    {held-by: father, look: book, label: his book}
  hamper:  {kind: hider, in: kitchen, look: hamper}
  chest:   {kind: hider, in: hall, look: chest}

numbers:
  opinion: [-4, 4]

facts:
  - {each: {who: plotter}, then: [who wants no-wedding, who likes groom = -4]}
  - {each: {who: helper}, then: [who wants wedding, who likes groom = 4]}
  - groom wants favour
  - groom wants answer
  - father wants good-name
  - father wants peace
  - groom likes bride = 6

x-unwatched: &unwatched {none: {witness: [groom, father, helper]}, where: [witness near who]}

actions:
  take:
    with: {who: [plotter, groom], what: [belonging, tool]}
    needs: [who near what, what is not ruined, {any: [who is groom, not what is prize]}, {any: [who is plotter, what is belonging]}]
    effects: [who has what]
    takes: 3
    says: "{who} takes {what}."
  hide:
    with: {who: plotter, what: gift, where: hider}
    needs: [who has what, who near where, *unwatched]
    effects: [where has what, what is spoilt]
    panel: stash
    says: "{who} hides {what} in {where}."
  destroy:
    with: {who: plotter, what: prize, means: destroyer}
    needs: [who near what, who has means, what is not spoilt, *unwatched]
    effects: [what is ruined, what is spoilt]
    takes: 6
    panel: wreck
    says: "{who} wrecks {what} with {means}."
  tamper:
    with: {who: plotter, what: prize, means: tamperer}
    needs: [who near what, who has means, what is not spoilt, *unwatched]
    effects: [what is tampered, what is spoilt]
    takes: 8
    panel: daub
    says: "{who} daubs the back of {what} with {means}."
  swap:
    with: {who: plotter, what: parcel, for: junk}
    needs: [who near what, who has for, what is not spoilt, *unwatched]
    effects: [what is tampered, what is spoilt, not who has for]
    takes: 6
    panel: stash
    says: "{who} empties {what}, and packs {for} in it."
  mislead:
    with: {who: plotter, whom: groom}
    needs: [who near whom, not father near whom, not whom in kitchen, whom is not misled]
    effects: [whom is misled]
    suggests: {whom: [father in kitchen]}
    panel: confide
    says: "{who} sends {whom} the wrong way."
    lines: [who: "The old man? He's in the kitchen."]

  confiscate:
    with: {who: helper, from: plotter, what: tool}
    needs: [who near from, from has what]
    effects: [who has what, from distress += 3]
    panel: snatch
    says: "{who} takes {what} away from {from}."
  tidy:
    with: {who: helper, where: hider}
    needs: [who near where, where is not tidied]
    effects: [where is tidied, {each: {what: gift}, if: where has what, then: what near who}]
    takes: 10
    panel: search
    says: "{who} turns out {where}."
  praise:
    with: {who: helper, to: father}
    needs: [who near to, to is not swayed, to opinion >= 1]
    effects: [to is swayed, to opinion += 1]
    panel: confide
    says: "{who} puts in a word."
    lines: [who: "Such a steady young man."]

  retrieve:
    with: {who: groom, what: gift, where: hider}
    needs: [who near where, where has what]
    effects: [who has what]
    panel: take
    says: "{who} finds {what} in {where}."
    thwarted: "{who} looks for {what} in {where}, but it is not there."
  reclaim:
    with: {who: groom, from: plotter, what: gift}
    needs: [who near from, from has what]
    effects: [who has what, from shame += 4, who likes from -= 2]
    panel: snatch
    says: "{who} catches {from} with {what}."
  give:
    with: {who: groom, what: gift, to: father}
    needs: [who has what, who near to]
    effects: &judged
      - what is offered
      - {if: what is gift, then: [to has what]}
      - {if: what is tampered, then: [to opinion -= 1, to anger += 5, who shame += 6]}
      - {if: what is not tampered, then: [to opinion += 1]}
    takes: 7
    says: "{who} gives {what} to {to}."
  boast:
    with: {who: groom, what: prize, to: father}
    needs: [who has what, who near to, what is not offered]
    effects: *judged
    takes: 9
    panel: boast
    says: "{who} shows {what} to {to}."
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
  refuse:
    with: {who: father, whom: groom}
    needs: [who near whom, whom is asking, who opinion < 2]
    effects: [whom is refused]
    panel: dismiss
    says: "{who} shows {whom} the door."
  read:
    with: {who: father, what: book}
    needs: [who in study, who has what]
    effects: [who is rested]
    takes: 12
    says: "{who} reads {what}."

story:
  unseen: [tampered, spoilt, hider]
  goals:
    no-wedding:
      with: {who: plotter}
      importance: 8
      until: [groom is refused]
      fails: [groom is accepted, father opinion >= 3]
      by: [hide-gift, swap-gift, destroy-prize, tamper-with-prize, lead-astray]
      says: stop the wedding
    hide-gift: &hiding
      with: {who: plotter, what: gift}
      when: [what is not offered]
      until: [what is spoilt]
      using: [take, hide]
      says: "hide {what}"
    swap-gift: {<<: *hiding, using: [take, swap], says: "put something worse in {what}"}
    destroy-prize: {<<: *hiding, with: {who: plotter, what: prize}, using: [take, destroy], says: "destroy {what}"}
    tamper-with-prize: {<<: *hiding, with: {who: plotter, what: prize}, using: [take, tamper], says: "deface {what}"}
    lead-astray: {with: {who: plotter}, when: [who near groom], until: [groom is misled], using: [mislead], says: waste his time}

    wedding:
      with: {who: helper}
      importance: 6
      until: [groom is accepted]
      fails: [groom is refused]
      by: [disarm, keep-house, put-in-a-word]
      says: see the two married
    disarm: {with: {who: helper, what: tool}, until: [who has what], using: [confiscate], says: prevent mischief}
    keep-house: {with: {who: helper, where: hider}, until: [where is tidied], using: [tidy], says: leave nothing amiss}
    put-in-a-word: {with: {who: helper}, until: [father is swayed], using: [praise], says: speak for the Groom}

    favour: {with: {who: groom}, importance: 7, until: [father opinion >= 3], by: [present-one], says: win the Father over}
    present-one:
      with: {who: groom, what: belonging}
      until: [what is offered]
      using: [take, retrieve, reclaim, give, boast]
      says: "present {what}"
    answer: {with: {who: groom}, importance: 6, until: [who is accepted], fails: [who is refused], by: [ask], says: marry the Bride}
    ask: {with: {who: groom}, until: [who is asking], using: [propose], says: ask for her hand}
    good-name:
      with: {who: father}
      importance: 7
      when: [groom is asking]
      until: {any: [groom is accepted, groom is refused]}
      using: [bless, refuse]
      says: do right by the family's name
    peace: {with: {who: father}, importance: 2, until: [who is rested], using: [read], says: have some peace}
  endings:
    wedding: {when: groom is accepted, says: The wedding is on.}
    no-wedding: {when: groom is refused, says: There will be no wedding.}
