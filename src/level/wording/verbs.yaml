# What captions and the names of solutions know about the English verbs that actions are named after.

# An action whose name ends in one of these, like `pick-up`, is still followed by its object.
particles: [up, down, out, in, "on", "off", over, to, at, as, with, open]

# The object of these verbs is a thing, and the word beside each leads on to the person: "throwing the pie at the clown".
handing: {give: to, hand: to, offer: to, sell: to, show: to, throw: at}
