# A plot in stages: rules infer what the characters come to want, and the planner finds the events.
# After the test world of LOGTELL, in Rodrigues and others' "Narrating Stories in Participatory Games".
format: 1
title: Swords and Dragons

kinds: {victim: character, villain: character, knight: character}

rooms:
  castle: {theme: castle-yard, at: [0, 12], size: [14, 12]}
  forest: {theme: forest, at: [14, 10], size: [12, 14]}
  lair:   {theme: ruins, at: [26, 12], size: [15, 13], label: the dragon's lair}
  camp:   {theme: meadow, at: [14, 0], size: [12, 10], label: the knights' camp}
  church: {theme: parish-church, at: [4, 0], size: [10, 10]}

doors:
  - {between: [castle, forest], look: gap, needs: &able [who is not captive, who is not dead]}
  - {between: [forest, lair], look: gap, needs: *able}
  - {between: [forest, camp], look: gap}
  - {between: [camp, church], look: double}

cast:
  Marian: {kind: victim, in: castle, look: princess}
  Draco:  {kind: villain, in: lair, look: dragon, pronoun: he}
  Brian:  {kind: knight, in: camp, look: chevalier}
  Hoel:   {kind: knight, in: camp, look: lancer}

things:
  sword: {held-by: brian, look: sword, label: his sword}
  axe:   {held-by: hoel, look: axe, label: his axe}
  dummy: {kind: fixture, in: camp, look: training-dummy}
  altar: {kind: fixture, in: church, look: church-altar, at: [5, 1.6], facing: north}

numbers:
  protection: [0, 1]
  strength: [0, 3]

facts:
  - castle protection = 1
  - draco strength = 3
  - brian strength = 3
  - hoel strength = 1
  - {each: {who: knight}, then: [who likes marian = 7, who likes draco = -6]}

actions:
  reduce-protection:
    with: {who: victim}
    needs: [who in castle, castle protection >= 1]
    effects: [castle protection -= 1, who joy += 4]
    panel: rejoice
    says: "{who} sends her guards away, and the castle lies open."
    lines: [who: "A day with nobody watching me!"]
  attack:
    with: {who: villain}
    needs: [who in castle, castle protection >= 1]
    effects: [castle protection -= 1, marian fear += 5]
    panel: seize
    says: "{who} falls on the castle, and its guards run."
  kidnap:
    with: {who: villain, whom: victim}
    needs: [who near whom, who is not dead, castle protection = 0, whom is not saved]
    effects: [who in lair, whom in lair, whom is captive, whom fear += 8, whom likes who -= 8]
    takes: 10
    panel: escort
    says: "{who} carries {whom} off to his lair."
  train:
    with: {who: knight, on: dummy, arms: item}
    needs: [who near on, who has arms, who strength < 2]
    effects: [who strength += 1]
    takes: 10
    panel: train
    says: "{who} trains until his arm is stronger."
  lull:
    with: {who: victim, whom: villain}
    needs: [who near whom, who is captive, whom strength = 3]
    effects: [whom strength -= 1]
    panel: plead
    says: "{who} sings until {whom} grows drowsy."
    lines: [who: "Hush now, fold your wings…"]
  kill:
    with: {who: knight, whom: villain, arms: item}
    needs: [who near whom, who has arms, whom is not dead, who strength >= whom strength]
    effects: [whom is dead, who pride += 6, who is victor]
    takes: 8
    panel: strike
    says: "{who} kills {whom}."
  free:
    with: {who: knight, whom: victim}
    needs: [who near whom, whom is captive, draco is dead]
    effects: [not whom is captive, not whom is bound, whom is saved, whom fear = 0, whom joy += 7, whom likes who += 6]
    panel: free
    says: "{who} frees {whom}."
  pray:
    with: {who: [knight, victim], at: altar}
    needs: [who near at, who is not captive, who is not blessed]
    effects: [who is blessed, who hope += 5]
    panel: pray
    says: "{who} kneels at the altar."
  marry:
    with: {who: knight, whom: victim}
    needs: [who in church, whom in church, whom likes who >= 5, whom is not wed]
    effects: [who is wed, whom is wed, who joy += 9, whom joy += 9]
    takes: 8
    panel: marry
    says: "{who} and {whom} are married."

reactions:
  tied:
    with: {who: victim}
    when: [who is captive, who is not bound]
    effects: [who is bound]
    panel: meanwhile
    says: "{who} is tied up among the ruins."

story:
  inferences:
    restless:
      with: {who: victim}
      when: [castle protection >= 1]
      until: [castle protection = 0]
      says: be rid of her guards
    abduct:
      with: {who: villain, whom: victim}
      when: [castle protection = 0, who is not dead]
      until: [whom is captive]
      says: "have {whom} for himself"
    rescue:
      with: {who: knight, whom: victim}
      when: [whom is captive]
      until: [whom is not captive]
      says: "rescue {whom}"
    wed:
      with: {who: victim, whom: knight}
      once: [who is captive]
      when: [who likes whom >= 5]
      until: [who is wed, whom is wed]
      says: "marry {whom}, who saved her"
  endings:
    brian-weds: {at-rest: true, when: brian is wed, says: Brian has won his princess.}
    hoel-weds: {at-rest: true, when: hoel is wed, says: Hoel has won his princess.}
    unwed: {at-rest: true, says: And nobody marries anybody.}
