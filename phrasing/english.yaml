# The narrator's words, as docs/narrator.md describes them. Of a list of sentences, each is used in turn.
format: 1
sentences:
  wish: ["{who} wants to {goal}.", "{who} means to {goal}."]
  purpose: ["To {goal}, {deed}.", "Hoping to {goal}, {deed}."]
  foresight: ["{deed}, so that {who} can {later}.", "{deed}, in order to {later}."]
  cause: ["Now that {state}, {deed}.", "Since {state}, {deed}."]
  meanwhile: ["Meanwhile, {deed}."]
  sequel: ["Then {deed}.", "{deed}."]
  setting-out: ["{deed},"]
  arrival: ["where {deed}.", "and there {deed}."]
  result: ["{first}."]
  results: ["{first}, and {second}."]
  won: ["[happy] And so the level is won."]

# By relation. `plain` is for any other of one subject, and `linking` for any with objects. "" leaves one untold.
facts:
  plain: {holds: "{who} is {relation}", begins: "{who} is now {relation}", ends: "{who} is no longer {relation}"}
  linking: {holds: "{who} {relation} {whom}", begins: "{who} now {relation} {whom}", ends: "{who} no longer {relation} {whom}"}
  wears: {holds: "{who} is dressed as {whom}", begins: "", ends: "{who} is no longer dressed as {whom}"}
  down: {begins: ""}
  dead: {begins: ""}

# By relation, from the lowest value to the highest. The first and the last are for those two alone.
# `count` is for any other whose name ends in "s", and `amount` for the rest.
numbers:
  count:
    - "{who} has no {relation} left"
    - "{who} now has a small store of {relation}"
    - "{who} now has a fair number of {relation}"
    - "{who} now has plenty of {relation}"
  amount:
    - "{who}'s {relation} is at its lowest"
    - "{who}'s {relation} is now low"
    - "{who}'s {relation} is now middling"
    - "{who}'s {relation} is now high"
    - "{who}'s {relation} is at its height"
  likes:
    - "[angry] {who} now loathes {whom}"
    - "[angry] {who} has come to hate {whom}"
    - "[annoyed] {who} now dislikes {whom}"
    - "{who} now feels nothing much for {whom}"
    - "[happy] {who} has grown fond of {whom}"
    - "[happy] {who} has come to love {whom}"
    - "[happy] {who} now adores {whom}"
  joy: ["", "[happy] {who} is pleased", "[happy] {who} is happy", "[happy] {who} is delighted", "[happy] {who} is overjoyed"]
  distress:
    - ""
    - "[disappointed] {who} is upset"
    - "[disappointed] {who} is unhappy"
    - "[disappointed] {who} is miserable"
    - "[disappointed] {who} is in despair"
  hope: ["", "{who} begins to hope", "[happy] {who} is hopeful", "[happy] {who} is full of hope", "[happy] {who} is sure of success"]
  fear:
    - ""
    - "[frightened] {who} is uneasy"
    - "[frightened] {who} is afraid"
    - "[frightened] {who} is terrified"
    - "[frightened] {who} is frozen with terror"
  anger: ["", "[annoyed] {who} is vexed", "[angry] {who} is angry", "[angry] {who} is furious", "[angry] {who} is wild with rage"]
  gratitude: ["", "[happy] {who} is thankful", "[happy] {who} is deeply grateful", "[happy] {who} is grateful beyond words"]
  pride: ["", "[happy] {who} is proud", "[happy] {who} is very proud", "[happy] {who} is bursting with pride"]
  shame: ["", "[disappointed] {who} is embarrassed", "[disappointed] {who} is ashamed", "[disappointed] {who} is mortified"]
  pity: ["", "[disappointed] {who} feels sorry", "[disappointed] {who} is full of pity", "[disappointed] {who} can hardly bear to look"]
  gloating: ["", "{who} smirks", "[annoyed] {who} gloats", "[annoyed] {who} gloats openly"]

# With no word for a case, the name is used.
pronouns:
  she: {subject: she, object: her, own: her}
  he: {subject: he, object: him, own: his}
  it: {subject: it, object: it, own: its}
  they: {object: them, own: their}
