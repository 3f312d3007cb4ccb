size: [128, 128]
samples: 1
background: "#202020"
camera: { position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2.666667 }
objects:
  - shape: quad
    size: [1.333333, 2]
    material:
      2d: true
      unlit: true
      albedo: { file: hero.png, filter: nearest }
      effects: [contour: { width: 2, color: "#ffff00" }, dissolve: { kind: direction, progress: 0.4 }]
