background: "#d8e4e8"
post: [watercolor]
camera: { position: [0, 0, 3.6] }
objects:
  - { shape: torus, rotation: [60, 0, 0], spin: [180, 0, 0],
      material: { albedo: "#e07830" } }
  - { shape: box, size: 0.6, rotation: [30, 40, 0], material: { albedo: "#3878b0" } }
