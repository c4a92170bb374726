# One bond, from two sides: `--view antonio` or `--view shylock`. The constraints are the same, and the variants of the
# actions ask for different scenes on the way. After Shakespeare, and Porteous, Cavazza and Charles's "Narrative
# Generation through Characters' Point of View".
format: 1
title: The Merchant of Venice

rooms:
  rialto:         {theme: rialto, at: [0, 0], size: [18, 10], label: the Rialto}
  counting-house: {theme: counting-house, at: [0, 10], size: [7, 7], label: the counting house}
  court:          {theme: courtroom, at: [7, 10], size: [11, 9], label: the court}

doors:
  - between: [rialto, counting-house]
  - {between: [rialto, court], look: double}

cast:
  Antonio:  {in: rialto, look: venetian}
  Shylock:  {in: rialto, look: moneylender}
  Bassanio: {in: rialto, look: gallant}
  Portia:   {in: court, look: advocate}
  doge:     {in: court, look: doge, label: the Doge}

things:
  bond:   {held-by: shylock, look: bond}
  ducats: {held-by: shylock, look: coin-purse, label: three thousand ducats}
  knife:  {held-by: shylock, look: knife}
  letter: {look: letter}
  ships:  {}

facts:
  - antonio likes bassanio = 9
  - bassanio likes antonio = 7
  - antonio likes shylock = -5
  - shylock likes antonio = -3

actions:
  beg-help:
    with: {who: bassanio, of: antonio}
    needs: [who near of, of is not pledged]
    effects: [of is pledged]
    panel: plead
    says: "{who} needs money to go courting."
    lines: [of: "My fortune is all at sea. We'll borrow on my name."]
    variants:
      antonio:
        effects: [of joy += 3]
        lines: [who: "I owe you so much, and I have come for more.", of: "Whatever I have is yours. We'll borrow the rest."]
  count-ships:
    with: {who: antonio}
    needs: [who is pledged, who is not confident]
    effects: [who is confident, who pride += 5]
    interprets: true
    says: "{who} reckons up his ventures."
    lines: [who: "Six ships on six seas. They cannot all sink."]
  insult:
    with: {who: antonio, whom: shylock}
    needs: [who near whom, who in rialto, whom is not wronged]
    effects: [whom is wronged, whom distress += 6]
    panel: mock
    says: "{who} abuses {whom} in front of the whole market."
    lines: [who: "Out of my way, usurer."]
  ask-loan:
    with: {who: antonio, of: shylock}
    needs: [who in counting-house, of in counting-house, who is pledged, of is not asked]
    effects: [of is asked]
    panel: say
    says: "{who} asks {of} for a loan."
    lines: [who: "Three thousand ducats, for three months."]
    variants:
      antonio:
        needs: [who is confident]
        says: "{who} swallows his pride, for his friend's sake."
        lines: [who: "Three thousand, for three months. Name your interest.", of: "No interest. Only a little joke of a forfeit."]
      shylock:
        needs: [of is wronged]
        says: "The man who spat at {of} now wants his money."
        lines: [who: "Three thousand ducats, and be quick.", of: "Yesterday I was a dog. Do dogs keep banks?"]
  seal-bond:
    with: {who: shylock, debtor: antonio, what: bond}
    needs: [who near debtor, who is asked, what is not sealed]
    effects: [what is sealed, debtor has ducats]
    panel: sign
    says: "The bond is sealed: the money, or a pound of flesh."
    variants:
      antonio:
        effects: [debtor hope += 4]
        says: "{debtor} signs away a pound of his flesh, and laughs."
        lines: [debtor: "My ships are home a month before the day."]
      shylock:
        effects: [who hope += 4]
        says: "{who} has him in writing at last."
        lines: [who: "A pound of your flesh. For once you'll need my goodwill."]
  hand-over:
    with: {who: antonio, what: ducats, to: bassanio}
    needs: [who near to, who has what]
    effects: [to has what, to joy += 6]
    panel: give
    says: "{who} gives every ducat to {to}."
  learn-of-flight:
    with: {who: shylock}
    needs: [who in counting-house, bassanio has ducats, who is not bereft]
    effects: [who is bereft, who distress += 9, who anger += 4]
    panel: weep
    says: "{who} finds that his daughter has run off with one of their friends."
    lines: [who: "She has even taken her mother's ring."]
  learn-of-wreck:
    with: {who: antonio}
    needs: [who in rialto, bassanio has ducats, ships is not lost]
    effects: [ships is lost, who has letter, who fear += 8, who pride = 0, who hope = 0]
    panel: read
    says: "Word comes that all of {who}'s ships are lost."
  resolve:
    with: {who: shylock}
    needs: [ships is lost, who is bereft, who is not vengeful]
    effects: [who is vengeful, who anger += 8]
    interprets: true
    says: "His grief finds something to hold on to."
    lines: [who: "They taught me how. I have been a good pupil."]
  beg-time:
    with: {who: antonio, of: shylock}
    needs: [who near of, not who in court, ships is lost, who is not spurned]
    effects: [who is spurned, who distress += 5]
    panel: plead
    says: "{who} begs for time."
    lines: [who: "One month more.", of: "The bond says today."]
  take-leave:
    with: {who: antonio, of: bassanio}
    needs: [who in court, of in court, bond is claimed, who is not resigned]
    effects: [who is resigned, of distress += 8]
    panel: embrace
    says: "{who} takes leave of {of}."
    lines: [who: "Don't grieve. I would sign it again."]
  claim:
    with: {who: shylock, from: antonio, what: knife}
    needs: [who in court, from in court, ships is lost, bond is not claimed]
    effects: [bond is claimed, from fear += 6]
    panel: whet
    says: "{who} claims his pound of flesh."
    variants:
      antonio:
        needs: [from is spurned]
        says: "{from} watches the knife being sharpened."
        lines: [who: "Just here, I think. Close to the heart."]
      shylock:
        needs: [who is vengeful]
        says: "{who} asks only for what the law would give any other man."
        lines: [who: "Is a contract good in Venice, or only for some?"]
  rule:
    with: {who: portia, against: shylock}
    needs: [who in court, against in court, bond is claimed, bond is not void]
    effects: [bond is void, against distress += 8, against anger = 0, antonio fear = 0, antonio joy += 8]
    panel: judge
    says: "{who} finds the flaw in the bond."
    lines: [who: "It gives you flesh, but not one drop of blood."]
    variants:
      antonio: {needs: [antonio is resigned], says: "At the last moment, {who} finds the flaw in the bond."}
      shylock:
        says: "The law bends, as soon as it is {against} who leans on it."
        lines: [who: "Flesh, it says. Spill one drop of blood, and you hang.", against: "And that is the law?"]
  sentence:
    with: {who: doge, whom: shylock}
    needs: [who in court, whom in court, bond is void]
    effects: [whom is ruined, whom distress += 5]
    panel: judge
    says: "{who} strips {whom} of his fortune."
    variants:
      antonio: {says: "{who} spares the life of {whom}, and calls it mercy.", lines: [who: "Half your wealth goes to the man you hunted."]}
      shylock: {says: "{who} takes his house, his living and his faith.", lines: [whom: "Why leave me breath, when you have all the rest?"]}

story:
  constraints:
    sealed: {until: bond is sealed, says: seal a bond for the loan}
    spent: {until: bassanio has ducats, says: send Bassanio off with the money}
    forfeit: {until: ships is lost, says: let the day of payment pass}
    trial: {until: bond is claimed, says: bring the bond to court}
    judgement: {until: shylock is ruined, says: have it judged}
  endings:
    judged: {when: shylock is ruined, says: The merchant lives. The moneylender goes home to nothing.}
