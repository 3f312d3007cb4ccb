camera: { position: [0, 0, 5], ortho: 1.1 }
objects:
  - shape: quad
    size: [2, 2]
    material:
      albedo: builtin:bricks
      unlit: true
      effects: [smear: { amount: 0.15, pulse: 0.5 }]
