format: 1

# Any part may name these. A look, a theme or casting overrides them.
colors:
  main: "#B9A58C"
  ink: "#1D1A2B"
  white: "#F7F4EE"
  black: "#2B2838"
  steel: "#AEB6C4"
  iron: "#565A6B"
  glass: "#BFD9E3"
  # `defaults` gives these to things whose names have them.
  red: "#E5262B"
  orange: "#F2801E"
  yellow: "#FFD21F"
  green: "#3FA34D"
  blue: "#2C50D6"
  purple: "#8E5BC4"
  pink: "#E88FA6"
  gold: "#F2B632"
  silver: "#D3D9E3"
  copper: "#C9703C"
  bronze: "#B0803A"
  tin: "#8D97A3"
  # Figures
  skin: "#F5BE94"
  hair: "#3A2C2A"
  top: "#6C7488"
  trousers: "#3B3F52"
  shoes: "#3A2A2A"
  cuff: "#F7F4EE"
  # Sets
  wall: "#DCCDB4"
  wainscot: "#A99A8B"
  trim: "#EDE4D3"
  ceiling: "#E6DECF"
  floor: "#BDB09C"
  floor-accent: "#AFA18E"
  carpet: "#8B7078"
  wood: "#8C7464"
  upholstery: "#8A9B9C"
  stone: "#A39C96"
  leaves: "#74896F"
  lamp: "#FFF2C9"
  dark: "#2E2A3E"
  # Behind a door that has no space for a landing.
  beyond: "#2E2A3E"
  facade: "#BFAF9F"
  ground: "#9A9C8E"
  sky: "#A9C3D6"
  haze: "#EFE3CE"

casting:
  heroes:
    palettes:
      - {top: "#00A591", trousers: "#17545C", skin: "#F5BE94", hair: "#D9541A"}
      - {top: "#D6367F", trousers: "#5C1F45", skin: "#C98B5E", hair: "#F0D060"}
      - {top: "#8FBF26", trousers: "#3D5218", skin: "#8D5A3B", hair: "#EFEAE0"}
  # For everyone else: skin and hair always, and clothes where two share a look.
  others:
    palettes:
      - {top: "#9B78C2", trousers: "#4B3A66", skin: "#F2C4A0", hair: "#B8B4B8"}
      - {top: "#E88FA6", trousers: "#7A4658", skin: "#E8B48C", hair: "#6B3F26"}
      - {top: "#7A3B45", trousers: "#3F2530", skin: "#9C6644", hair: "#221E28"}
      - {top: "#E2B04F", trousers: "#6E5426", skin: "#EDBB96", hair: "#33282A"}
      - {top: "#5FA8D9", trousers: "#2E4A66", skin: "#C68E63", hair: "#221E28"}
      - {top: "#6FA35B", trousers: "#38502F", skin: "#F6CDB0", hair: "#D9B25A"}
      - {top: "#D9763C", trousers: "#66391F", skin: "#7D4F35", hair: "#221E28"}
