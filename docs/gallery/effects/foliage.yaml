background: sky
sun: { direction: [0.3, -0.4, 1] }
camera: { position: [0, 3.5, 7], look_at: [0, 3.8, 0] }
objects:
  - { shape: trunk, material: { albedo: builtin:bark } }
  - shape: leaves
    material: { albedo: builtin:leaves, blend: cutout, effects: [foliage] }
