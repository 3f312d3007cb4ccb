background: "#486088"
camera: { position: [0, 1, 3], look_at: [0, 1, 0] }
objects:
  - particles: { rate: 12, life: 2, angle: 180, size: [0.6, 1.6] }
    material: { albedo: builtin:smoke, effects: [puff] }
