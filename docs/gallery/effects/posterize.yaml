post: [posterize]
sky: { clouds: 0.5 }
sun: { direction: [0.5, -0.25, -0.6], color: "#ffc890" }
camera: { position: [0, 1.1, 3.4], look_at: [0, 0.7, 0] }
objects:
  - { shape: plane, size: 200, material: { albedo: "#4c6a34" } }
  - { preset: cottage, position: [-3.5, 0, -8], rotation: [0, 30, 0] }
  - { preset: tree, position: [4, 0, -7] }
  - { preset: campfire }
