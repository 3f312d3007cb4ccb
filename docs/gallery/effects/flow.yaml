camera: { position: [0, 0, 5], ortho: 1.1 }
objects:
  - shape: quad
    size: [2, 2]
    material:
      albedo: builtin:lava_glow
      unlit: true
      uv_scale: 0.7
      effects: [flow]
