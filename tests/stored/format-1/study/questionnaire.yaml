format: 1
title: A <b>short</b> film
consent: |
  You will watch a film, and answer questions about it.

  You may leave at any time.
instructions: Watch what <script>everyone</script> does.
thanks: That was the last question.
parts:
  - name: hero
    title: What the thief did
    questions:
      - {id: took_key, text: Did the thief take the key?, kind: choice, options: &sure [Yes, No, Not sure]}
      - {id: sang, text: Did the thief sing <i>aloud</i>?, kind: choice, options: *sure}
      - {id: hid, text: Did the thief hide?, kind: choice, options: *sure}
  - name: feelings
    title: How they felt
    questions:
      - {id: likes, text: The butler likes the thief., kind: scale}
  - name: background
    title: About you
    questions:
      - {id: age, text: How old are you?, kind: number}
      - {id: plays, text: What do you play?, kind: choices, options: [Chess, 'Cards, dice', Video games],
         optional: true}
      - {id: remarks, text: Any remarks?, kind: text, optional: true}
