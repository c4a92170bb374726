# A week of bullying, in episodes. The facilitator steers toward a friend and a teacher who knows, but only the children
# can get there. After the facilitators of Aylett and others' "Managing Emergent Character-Based Narrative".
format: 1
title: The New Boy

kinds: {tormentor: character, treasure: item}

rooms:
  classroom:  {theme: classroom, at: [0, 0], size: [9, 8]}
  corridor:   {theme: school-hall, at: [9, 0], size: [5, 12]}
  playground: {theme: playground, at: [14, 0], size: [14, 12]}

doors:
  - between: [classroom, corridor]
  - {between: [corridor, playground], look: double}

cast:
  Sam:     {in: classroom, look: pupil}
  Rex:     {kind: tormentor, look: bully}
  Dean:    {kind: tormentor, look: sidekick}
  Mia:     {look: classmate}
  teacher: {look: teacher, label: Miss Hale}

things:
  drawing:  {kind: treasure, held-by: sam, look: drawing, label: Sam's drawing}
  lunchbox: {kind: treasure, held-by: sam, look: lunchbox, label: Sam's lunchbox}

numbers:
  day: [0, 4]
  hurts: [0, 2]

facts:
  - sam wants safety
  - mia wants kindness
  - teacher wants order
  - {each: {who: tormentor}, then: who likes sam = -5}
  - mia likes sam = 4
  - teacher likes sam = 5

x-unwatched: &unwatched not teacher near who

actions:
  mock: &mocking
    with: {who: rex, whom: sam}
    needs: [who near whom, *unwatched, not who mocked whom]
    effects: [who mocked whom, whom hurts += 1, whom distress += 3]
    panel: mock
    says: "{who} jeers at {whom}."
    lines: [who: "Did your gran pick those glasses?"]
  join-in:
    <<: *mocking
    with: {who: dean, whom: sam}
    says: "{who} joins in."
    lines: [who: "Look, he's going to cry!"]
  shove:
    with: {who: rex, whom: sam}
    needs: [who near whom, *unwatched, whom is not sitting, whom is not shaken, not whom in classroom]
    effects: [whom is shaken, whom hurts += 1, whom fear += 3]
    outcomes:
      staggers: {chance: 3, panel: shove, says: "{who} shoves {whom}, who just keeps his feet."}
      falls:
        effects: [whom is sitting, whom is grazed, whom distress += 6]
        panel: shove-down
        says: "{who} shoves {whom}, who goes down hard."
  snatch:
    with: {who: tormentor, from: sam, what: treasure}
    needs: [who near from, from has what, *unwatched, what is not torn]
    effects: [who has what, from hurts += 1, from distress += 2]
    panel: snatch
    says: "{who} snatches {what}."
  tear:
    with: {who: rex, before: sam, what: drawing}
    needs: [who has what, who near before, *unwatched, what is not torn, before day = 3]
    effects: [what is torn, what near who, before hurts += 1, before distress += 7]
    panel: tear
    says: "{who} rips {what} in two."

  get-up:
    with: {who: sam}
    needs: [who is sitting, not mia near who]
    effects: [not who is sitting]
    takes: 12
    panel: weep
    says: "{who} picks himself up."
  help-up:
    with: {who: mia, whom: sam}
    needs: [who near whom, whom is sitting]
    effects: [not whom is sitting, who is loyal, whom joy += 4]
    panel: free
    says: "{who} helps {whom} to his feet."
  comfort:
    with: {who: mia, whom: sam}
    needs: [who near whom, who pity >= 3, whom is not sitting]
    effects: [who is loyal, whom distress -= 4]
    panel: comfort
    says: "{who} goes over to {whom}."
    lines: [who: "He does it to everyone new. It isn't you."]
  urge:
    with: {who: mia, whom: sam}
    needs: [who near whom, who is loyal, {any: [whom is grazed, drawing is torn]}]
    effects: [whom wants help, whom is brave, whom hope += 5]
    panel: say
    says: "{who} will not let it go."
    lines: [who: "Show Miss Hale what he did. I'll back you up.", whom: "You promise?"]
  tell:
    with: {who: sam, to: teacher}
    needs: [who near to, who is brave]
    effects: [to is aware]
    panel: plead
    says: "{who} tells {to} everything."
  scold:
    with: {who: teacher, whom: rex}
    needs: [who near whom, who is aware]
    effects: [whom is checked, whom shame += 8, whom gloating = 0]
    panel: scold
    says: "{who} has it out with {whom}."
    lines: [who: "It stops today. I shall be ringing your parents."]
  withdraw:
    with: {who: sam}
    needs: [who is not brave]
    effects: [who is withdrawn, who distress += 5]
    interprets: true
    says: "{who} keeps it to himself."
    lines: [who: "I could say that I have a stomach ache."]

story:
  appraisal: others
  goals:
    torment: {with: {who: tormentor}, importance: 4, until: [sam hurts >= 2], by: [ridicule, rough-up, rob, spoil], says: make Sam feel small}
    ridicule: {with: {who: tormentor}, until: [who mocked sam], using: [mock, join-in], says: raise a laugh}
    rough-up: {with: {who: tormentor}, until: [sam is shaken], using: [shove], says: show who is stronger}
    rob: {with: {who: tormentor, what: lunchbox}, until: [who has what], using: [snatch], says: leave him hungry}
    spoil: {with: {who: tormentor}, until: [drawing is torn], using: [snatch, tear], says: spoil what he is proud of}
    egg-on: {with: {who: tormentor}, importance: 3, until: [who mocked sam], using: [mock, join-in], says: keep in with Rex}
    safety: {with: {who: sam}, importance: 3, until: [who is not sitting], using: [get-up], says: get back on his feet}
    help: {with: {who: sam}, importance: 8, until: [teacher is aware], using: [tell], says: make it stop}
    hide-it: {with: {who: sam}, importance: 2, when: [who is not brave, mia is not loyal], until: [who is withdrawn], using: [withdraw], says: get through it alone}
    kindness: {with: {who: mia}, importance: 5, until: [who is loyal], using: [help-up, comfort], says: do right by Sam}
    backing: {with: {who: mia}, importance: 6, until: [sam is brave], using: [urge], says: get Sam to speak up}
    order: {with: {who: teacher}, importance: 7, when: [who is aware], until: [rex is checked], using: [scold], says: keep her class safe}
  way-points:
    friend: {until: mia is loyal}
    told: {until: teacher is aware}
  episodes:
    first-day:
      says: Monday. Sam is new, and the teacher is late.
      set: classroom
      cast: {sam: classroom, rex: classroom, dean: classroom, teacher: playground}
      needs: [sam day = 0]
      goals: [rex wants torment]
      introduction:
        - effects: [sam day += 1]
        - one-of: [{effects: dean wants egg-on}, {effects: dean wants torment}]
      triggers:
        bell:
          when: [sam hurts >= 2]
          do: {effects: teacher in classroom, panel: walk, says: "{teacher} comes in, and sees nothing amiss."}
      until: [teacher in classroom]
    lunch:
      says: Lunchtime, in the far corner of the playground.
      set: playground
      cast: [sam, rex, dean]
      needs: &midweek [sam day >= 1, sam day <= 2]
      goals: [rex wants torment, dean wants egg-on]
      introduction: &new-day
        - effects:
            - sam day += 1
            - [sam hurts = 0, sam distress = 0, sam fear = 0, sam anger = 0]
            - [not sam is sitting, not sam is shaken, not rex mocked sam]
        - {with: {place: room}, effects: mia in place}
    lockers:
      says: After class, by the lockers.
      set: corridor
      cast: [sam, rex]
      needs: *midweek
      goals: [rex wants torment]
      introduction: *new-day
      triggers:
        crash:
          priority: 2
          when: [sam is sitting, mia in classroom]
          do: {effects: mia in corridor, panel: walk, says: "{mia} hears the crash of a locker, and comes out."}
        laughter:
          priority: 1
          when: [sam is sitting]
          do: {with: {who: rex, whom: sam}, effects: who gloating += 4, panel: mock, says: "{who} finds it very funny."}
    friday:
      says: Friday morning, before the bell.
      set: corridor
      cast: {sam: corridor, mia: corridor, teacher: classroom, rex: playground}
      needs: [sam day = 3]
      goals: [mia wants backing, sam wants hide-it]
      introduction: {effects: [sam day += 1, not sam is sitting]}
      until: [rex is checked]
  endings:
    stopped: {at-rest: true, when: rex is checked, says: "The bullying stops, and Sam has a friend."}
    endured: {at-rest: true, when: mia is loyal, says: "Nobody tells, but Sam is no longer alone."}
    alone: {at-rest: true, says: "Nobody knows, and next week will be the same."}
