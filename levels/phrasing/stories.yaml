# The narrator's words for some relations of the levels beside this folder.
format: 1
facts:
  asking: {holds: "{who} has asked", begins: ""}
  refused: {begins: ""}
  tampered: {holds: "{who} has been tampered with", begins: "{who} looks as it did"}
  trusted: {holds: "{who} knows her secrets", begins: ""}
  kissed: {holds: "{who} has been kissed", begins: ""}
  indulged: {holds: "{who} has had his present", begins: ""}
  aware: {holds: "{who} knows", begins: "{who} now knows"}
numbers:
  hurts: ["", "[disappointed] {who} is stung", "[disappointed] {who} is badly hurt", "[disappointed] {who} has had all he can take"]
