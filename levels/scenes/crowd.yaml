# Six people cross a room at once. Each is an event of their own, and together they are a crowd.
format: 1
title: Fire Drill
hero: warden
kinds:
  guest: character
rooms:
  office: {theme: office}
  lobby: {theme: lobby, size: [11, 9]}
  yard: {theme: garden}
doors:
  - {between: [office, lobby]}
  - {between: [lobby, yard], look: double}
cast:
  warden: {in: office, look: guard}
  ada: {label: Ada, kind: guest, in: lobby}
  ben: {label: Ben, kind: guest, in: lobby}
  cleo: {label: Cleo, kind: guest, in: lobby}
  dev: {label: Dev, kind: guest, in: lobby}
  eve: {label: Eve, kind: guest, in: lobby}
  finn: {label: Finn, kind: guest, in: lobby}
things:
  alarm: {in: office}
goal: [alarm is ringing, warden in yard]
actions:
  pull:
    with: {who: hero, what: alarm}
    needs: [who near what]
    effects: [what is ringing]
    says: "{who} sets off {what}."
reactions:
  leave:
    with: {who: guest}
    when: [alarm is ringing, who in lobby]
    effects: [who in yard]
    says: "{who} makes for the yard."
