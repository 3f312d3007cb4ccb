background: sky
wind: { speed: 2 }
camera: { position: [0, 1.5, 5] }
objects:
  - { shape: plane, size: [200, 200], material: { effects: [water] } }
  - { shape: rock, radius: 1.4, position: [0, -0.3, 0], material: { preset: stone } }
