# Two people talk, which the cinematic mode films as shot and reverse shot.
format: 1
title: A Word with the Innkeeper
hero: traveller
rooms:
  lane: {theme: garden}
  inn: {theme: tavern}
doors:
  - {between: [lane, inn]}
cast:
  traveller: {in: lane, look: adventurer}
  innkeeper: {in: inn}
things:
  coin: {held-by: traveller}
  key: {held-by: innkeeper}
goal: [traveller has key]
actions:
  greet:
    with: {who: hero, host: innkeeper}
    needs: [who near host]
    effects: [host is listening]
    says: '{who} says, "Have you a room for the night?"'
  persuade:
    with: {who: hero, host: innkeeper}
    needs: [who near host, host is listening]
    effects: [host is willing]
    says: '{who} says, "I can pay, and I leave at dawn."'
  give:
    with: {who: hero, what: coin, host: innkeeper}
    needs: [who near host, who has what, host is willing]
    effects: [host has what]
reactions:
  hand-over:
    with: {host: innkeeper, what: key, guest: traveller}
    when: [host has coin, host has what]
    effects: [guest has what]
    panel: give
    says: "{host} hands over {what}."
