background: sky
camera: { position: [0, 0, 3] }
effects: [near_clip: { distance: 1.2, fade: 0.5 }]
objects:
  - shape: sphere
    path: { points: [[0, 0, 0.65], [0, 0, 1.1], [0, 0, 0]], duration: 2, closed: true }
    material: { albedo: "#c06040" }
