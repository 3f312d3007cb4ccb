background: "#f0ece0"
camera: { position: [0, 0, 3.6] }
objects:
  - shape: torus
    rotation: [60, 0, 0]
    spin: [180, 0, 0]
    material: { albedo: "#d0a070", effects: [stripes: { width: 0.08 }] }
