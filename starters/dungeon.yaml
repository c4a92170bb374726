format: 1
use: [keys-and-locks, combat]   # The verbs. `levelboard library combat` shows them.
hero: knight
rooms: {entrance: {theme: ruins}, crypt: {}, armoury: {}, lair: {theme: cave}, shrine: {}}   # A name can be its theme.
doors:
  - between: [entrance, crypt]
  - {name: iron-door, kind: small-lock, between: [crypt, armoury]}   # Takes any small key, and uses it up.
  - {name: portcullis, kind: locked-door, between: [crypt, lair], look: barred}
  - {between: [lair, shrine], look: stone-arch, needs: [ogre is down]}
cast:
  knight: {in: entrance}
  ogre: {kind: enemy, in: lair}
things:
  rusty-key: {kind: small-key, in: entrance}
  coffer: {kind: chest, in: armoury}
  sword: {kind: weapon, held-by: coffer}
  torch: {kind: weapon, in: crypt}
  lever: {kind: switch, in: armoury}
  relic: {in: shrine, look: medallion}
facts: [lever opens portcullis]
goal: [knight has relic]
