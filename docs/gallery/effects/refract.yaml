camera: { position: [0, 0, 3] }
objects:
  - { shape: quad, size: [8, 8], position: [0, 0, -2],
      material: { albedo: builtin:bricks } }
  - shape: sphere
    path: { points: [[-0.4, 0, 0], [0.4, 0, 0]], duration: 2, closed: true }
    material:
      effects: [refract]
