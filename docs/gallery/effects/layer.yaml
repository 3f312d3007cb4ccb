background: "#303844"
camera: { position: [0, 0.8, 2.4] }
objects:
  - shape: rock
    radius: 1
    material:
      albedo: 0.35
      albedo_map: builtin:stone
      effects:
        - layer: { mask: slope, from: 80, ragged: 0.6,
                   to: 45, amount: { keys: { 0: 1, 1: 0, 2: 1 } } }
