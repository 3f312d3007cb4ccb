lights:
  - { position: [-1.2, 0, 0.4], radius: 1.4, color: "#ffb070", flicker: candle }
  - { position: [1.2, 0, 0.4], radius: 1.4, color: "#a0c0ff", flicker: pulse }
camera: { position: [0, 0, 3] }
objects:
  - { shape: quad, size: [5, 3], material: { albedo: builtin:cobbles } }
