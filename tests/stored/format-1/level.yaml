format: 1
use: [stealth, keys-and-locks, adventure]
hero: ada
rooms: {yard: {}, hall: {}, vault: {}, tower: {}}
doors:
  - between: [yard, hall]
  - between: [yard, tower]
  - {name: gate, kind: small-lock, between: [hall, vault]}
cast: {ada: {in: yard}, sentry: {kind: guard, patrol: [tower, tower]}}
things: {tin-key: {kind: small-key, in: hall}, gem: {in: vault}, bush: {kind: cover, in: yard}}
facts: [ada wants riches]
goal: [ada has gem]
story:
  goals: {riches: {with: {who: character}, until: [who has gem], says: have the gem}}
  endings: {rich: {when: ada has gem}}
