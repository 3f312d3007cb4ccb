# A spinning, normal-mapped brick sphere under a sun and one point light, in distance fog.
duration: 20
background: "#2c3440"
ambient: "#585c6c"
sun: { direction: [-45, -45, -30], color: "#fff0dc", intensity: 1.35, shadows: false }
lights:
  - { position: [-30, 10, -4], color: "#90b4ff", intensity: 1.1, radius: 200 }
fog: { color: "#2c3440", start: 10, end: 40 }
camera: { position: [0, 0, 15] }
objects:
  - shape: sphere
    radius: 5
    segments: 50
    rings: 50
    rotation: [12, 0, 0]
    spin: [0, 18, 0]
    material:
      albedo: builtin:bricks
      normal: builtin:bricks_normal
      roughness: builtin:bricks_roughness
      uv_scale: [4, 2]
