caustics: { intensity: 1.5 }
volumes: [{ min: [-9, -1, -9], max: [9, 1, 9], level: 1 }]
camera: { position: [0, 3, 3], look_at: [0, 0, 0], fov: 25 }
objects:
  - { shape: plane, size: [9, 9], material: { albedo: "#407880" } }
  - { shape: rock, radius: 0.5, material: { preset: stone } }
