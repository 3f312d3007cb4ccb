camera: { position: [0, 0, 5], ortho: 1.1 }
objects:
  - shape: quad
    size: [2, 2]
    material:
      albedo: builtin:bricks
      unlit: true
      uv_scale: 0.7
      effects: [distort: { kind: arturo, speed: 2 }]
