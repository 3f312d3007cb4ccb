background: "#303844"
camera: { position: [0, 0, 3] }
objects:
  - shape: sphere
    material:
      albedo: builtin:bricks
      normal: builtin:bricks_normal
      uv_scale: [2, 1]
      effects:
        - light_mix: { gloss: 4, diffuse: { 0: 1, 1: 0.1, 2: 1 } }
