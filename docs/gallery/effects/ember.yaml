camera: { position: [2, 0.3, 3], look_at: [0, 0, -3.5], fov: 19 }
objects:
  - shape: quad
    size: [1.4, 1.4]
    instances: [[0, 0, -1], [0, 0, -4], [0, 0, -9], [0, 0, -18]]
    material:
      albedo: builtin:flame_sheet
      unlit: true
      effects: [sprite, ember: { distance: 9 }]
