background: sky
fog: { density: 0.35, height: 3 }
player: { position: [0, 0, 3] }
wind: { speed: 4 }
camera: { position: [0, 4, 12], look_at: [0, 1, 0] }
objects:
  - { shape: plane, size: [400, 400], material: { albedo: "#506038" } }
  - { preset: tree, instances: [[-5, 0, 0], [5, 0, -5], [-2, 0, -16]] }
