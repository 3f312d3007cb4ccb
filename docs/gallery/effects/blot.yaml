camera: { position: [0, 0, 5], ortho: 1.1 }
objects:
  - shape: quad
    size: [2, 2]
    material:
      albedo: "#f4ecd8"
      unlit: true
      effects: [blot: { life: 2, soak: 0.8, size: 0.12 }]
