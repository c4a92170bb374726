# Emma's affair with Rodolphe, driven by her feelings. Left alone, she gives herself up to it. A cold word at the right
# time turns her to regret: see docs/examples/cold-word.yaml.
# After Flaubert, and Cavazza and others' "Madame Bovary on the Holodeck".
format: 1
title: Madame Bovary

kinds: {keepsake: item}

rooms:
  parlour: {theme: drawing-room, at: [6, 0], size: [8, 7]}
  nursery: {theme: nursery, at: [0, 0], size: [6, 7]}
  surgery: {theme: private-study, at: [14, 0], size: [6, 7]}
  garden:  {theme: garden, at: [4, 7], size: [12, 9]}
  woods:   {theme: forest, at: [4, 16], size: [12, 10]}

doors:
  - between: [parlour, nursery]
  - between: [parlour, surgery]
  - between: [parlour, garden]
  - {between: [garden, woods], look: garden-gate}

cast:
  Emma:     {in: parlour, look: bourgeoise}
  Charles:  {in: parlour, look: country-doctor}
  Rodolphe: {in: garden, look: country-squire}
  Berthe:   {in: nursery, look: infant, pronoun: she}

things:
  crop:  {kind: keepsake, in: parlour, look: riding-crop, label: the silver riding crop}
  case:  {kind: keepsake, in: surgery, look: cigars, label: the cigar case}
  book:  {held-by: charles, look: book, label: a medical journal}
  posy:  {held-by: rodolphe, look: posy}

facts:
  - emma wants passion
  - emma wants virtue
  - charles wants work
  - emma likes charles = 1
  - emma likes berthe = 4
  - charles likes emma = 8

actions:
  complain:
    with: {who: emma, to: charles}
    needs: [who is not bored]
    effects: [who is bored, who likes to -= 2]
    interprets: true
    says: "{who} looks at her life with {to}."
    lines: [who: "The same soup, the same talk, until I die."]
  dare:
    with: {who: emma}
    needs: [who is bored, who is not daring]
    effects: [who is daring, who hope += 4]
    interprets: true
    says: "{who} begins to care less what people say."
    lines: [who: "The women in novels are never afraid."]
  wave:
    with: {who: emma, to: rodolphe}
    needs: [who near to, who is daring, to is not encouraged]
    effects: [to is encouraged, to wants conquest]
    panel: wave
    says: "{who} waves to {to}."
  offer-flowers:
    with: {who: rodolphe, what: posy, to: emma}
    needs: [who has what, who near to]
    effects: [to has what, to joy += 3, to likes who += 1]
    panel: give
    says: "{who} has brought {to} flowers."
  converse:
    with: {who: emma, to: rodolphe}
    needs: [who near to, to is encouraged, who is not charmed]
    effects: [who is charmed, who likes to += 3]
    takes: 6
    panel: say
    says: "{who} lets herself be drawn into talk."
    lines: [who: "Do you never tire of the country?", to: "I did, madame, until this morning."]
  despise:
    with: {who: emma, whom: charles}
    needs: [who is charmed, who is not estranged]
    effects: [who is estranged, who likes whom -= 5, who anger += 5]
    interprets: true
    says: "Her boredom with {whom} turns to hatred."
    lines: [who: "Even the way he chews!"]
  confide:
    with: {who: emma, to: rodolphe}
    needs: [who near to, not charles near who, who is estranged, to is not trusted]
    effects: [to is trusted, who likes to += 2]
    panel: confide
    says: "{who} tells {to} what she has told nobody."
  walk-out:
    with: {who: emma, whom: rodolphe}
    needs: [who in garden, whom in garden, whom is trusted]
    effects: [who in woods, whom in woods]
    takes: 8
    panel: escort
    says: "{who} goes into the woods with {whom}."
  declare:
    with: {who: emma, to: rodolphe}
    needs: [who in woods, to in woods, who likes to >= 5, to is not told]
    effects: [to is told]
    panel: declare
    says: "{who} declares herself."
    lines: [who: "I think of nothing but you."]
  kiss:
    with: {who: emma, whom: rodolphe}
    needs: [who near whom, whom is told, who is not kissed, not charles near who]
    effects: [who is kissed, who joy += 6]
    panel: kiss
    says: "They kiss."
  fall-in-love:
    with: {who: emma}
    needs: [who is kissed, who joy >= 4]
    effects: [who is enamoured, who pride += 5, who wants bliss]
    interprets: true
    says: "{who} is in love, and proud of it."
    lines: [who: "It has happened at last, and to me!"]
  fret:
    with: {who: emma}
    needs: [who is enamoured, who is not anxious]
    effects: [who is anxious, who fear += 7, who joy -= 4]
    interprets: true
    says: "{who} grows afraid of losing him."
    lines: [who: "What if he tires of me?"]
  take:
    with: {who: emma, what: keepsake}
    needs: [who near what, who is anxious]
    effects: [who has what]
    says: "{who} fetches {what}."
  lavish:
    with: {who: emma, what: keepsake, on: rodolphe}
    needs: [who near on, who has what]
    effects: [on has what, on is indulged]
    panel: give
    says: "{who} presses {what} on {on}."
  exult:
    with: {who: emma}
    needs: [rodolphe is indulged]
    effects: [who joy = 10, who fear = 0, who is lost]
    interprets: true
    panel: rejoice
    says: "{who} is beside herself with joy."

  compose:
    with: {who: emma}
    needs: [who is kissed, who distress >= 6]
    effects: [who is sobered, not who wants passion, not who wants bliss, who wants amends, who joy = 0, who pride = 0]
    interprets: true
    says: "{who} gets a grip on herself."
    lines: [who: "So that is all I am to him."]
  regret:
    with: {who: emma, whom: rodolphe}
    needs: [who is sobered, who is not regretful]
    effects: [who is regretful, who shame += 8, who likes whom -= 6]
    interprets: true
    panel: weep
    says: "{who} regrets that she ever fell for {whom}."
  pity:
    with: {who: emma, whom: charles}
    needs: [who near whom, who is regretful, who is estranged]
    effects: [not who is estranged, who likes whom += 6, whom joy += 4]
    panel: comfort
    says: "{who} is gentle with {whom}, who cannot think why."
  mother:
    with: {who: emma, whom: berthe}
    needs: [who near whom, who is regretful, who is not estranged]
    effects: [who is devoted, whom joy += 7]
    panel: comfort
    says: "{who} goes back to her daughter."
    lines: [who: "Mama is here now, and she will stay."]

  study:
    with: {who: charles, what: book}
    needs: [who in surgery, who has what]
    effects: [who is occupied]
    takes: 15
    panel: read
    says: "{who} nods over {what}."

story:
  tones:
    cold: {effects: [who distress += 7, who joy -= 4, {if: speaker is not who, then: who likes speaker -= 3}]}
  goals:
    passion: {with: {who: emma}, importance: 6, until: [who is enamoured], says: know a great passion}
    bliss: {with: {who: emma}, importance: 7, until: [who is lost, who joy >= 8], says: be sure of her happiness}
    virtue:
      with: {who: emma}
      importance: 9
      when: [who is kissed, who distress >= 6]
      by: [steady]
      says: keep her self-respect
    steady: {with: {who: emma}, until: [who is sobered], using: [compose], says: think clearly}
    amends: {with: {who: emma}, importance: 8, until: [who is devoted], using: [regret, pity, mother], says: be a wife and mother again}
    conquest: {with: {who: rodolphe}, importance: 3, until: [emma has posy], says: add her to his list}
    work: {with: {who: charles}, importance: 2, until: [who is occupied], says: keep up with his profession}
  endings:
    joy-of-love: {when: emma is lost, says: She is lost to love.}
    regret: {when: emma is devoted, says: She has turned back to her child.}
