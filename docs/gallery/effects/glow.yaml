ambient: 0.15
camera: { position: [0, 0, 3] }
objects:
  - shape: sphere
    material:
      albedo: builtin:bricks
      effects:
        - glow: { map: builtin:caustics, color: "#20ffb0", intensity: 2 }
        - distort: { channels: [emission], speed: 2 }
