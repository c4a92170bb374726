# How words that are said to a character move them. The second names are the categories of emotional speech.
neutral: {}
warm:
  aliases: [positive-active]
  effects: [who joy += 3, {if: [speaker is not who], then: [who likes speaker += 2]}]
soothing:
  aliases: [positive-passive]
  effects: [who fear -= 3, who distress -= 3, who hope += 2, {if: [speaker is not who], then: [who likes speaker += 1]}]
harsh:
  aliases: [negative-active]
  effects: [who fear += 4, who anger += 3, {if: [speaker is not who], then: [who likes speaker -= 3]}]
cold:
  aliases: [negative-passive]
  effects: [who distress += 5, who joy -= 3, {if: [speaker is not who], then: [who likes speaker -= 3]}]
