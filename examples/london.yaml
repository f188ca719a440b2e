# The London Underground, from the three CSV files of github.com/nicola/tubemaps (ISC licence), as they are.
# It has the kinds and edge types of CLEVR-graph, so a model from `edgewise train clevr` can be asked about it.

# The files are looked for beside this one, and then in the shared data beside the checkout.
folder: [., ../../shared/data/london]
missing: [NULL]

nodes:
  - file: london.stations.csv
    kind: station
    id: id
    name: name
    ignore: [display_name, total_lines]
    rename: { rail: has_rail }
    types: { rail: boolean }
    aliases:
      King's Cross St. Pancras: [King's Cross, Kings Cross]
      Elephant & Castle: [Elephant and Castle]

  - file: london.lines.csv
    kind: line
    id: line
    name: name
    types: { colour: text, stripe: text }
    aliases:
      Docklands Light Railway: [DLR]

edges:
  # A row is one line's track between two stations. It keeps the line's name and the time in minutes.
  - file: london.connections.csv
    type: adjacent
    from: station1
    to: station2
    undirected: true
    references: { station1: station, station2: station, line: line }

  # The same rows say which lines each station is on.
  - file: london.connections.csv
    type: 'on'
    from: station1
    to: line
    references: { station1: station, line: line }
    properties: []

  - file: london.connections.csv
    type: 'on'
    from: station2
    to: line
    references: { station2: station, line: line }
    properties: []
