post: [bloom]
camera: { position: [0, 0, 4] }
objects:
  - shape: torus
    rotation: [60, 0, 0]
    spin: [90, 0, 0]
    material: { albedo: 0, emission: [0.3, 1.5, 4] }
