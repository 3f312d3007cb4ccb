camera: { position: [0, 0, 3] }
objects:
  - { shape: quad, size: [8, 8], position: [0, 0, -2],
      material: { albedo: builtin:bricks } }
  - shape: sphere
    segments: 8
    rings: 4
    spin: [0, 180, 0]
    material:
      effects: [crystal: { faceted: true }]
