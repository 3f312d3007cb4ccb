background: "#181c28"
camera: { position: [0, 0, 5], ortho: 1 }
objects:
  - shape: quad
    size: [1, 1]
    instances: [[-0.55, 0, 0], [0, 0, 0], [0.55, 0, 0]]
    material:
      albedo: builtin:flame_sheet
      unlit: true
      effects: [sprite: { grid: [4, 4], stagger: true }]
