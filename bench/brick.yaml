# A spinning normal-mapped sphere; a sun, one point light and distance fog.
samples: 1
background: &air "#8099b3"
camera: { position: [0, 0, 12.2], look_at: [0, 0, 0], near: 0.1, far: 200 }
ambient: "#404040"
sun: { direction: [-45, -45, -30], shadows: false }
lights:
  - { position: [-30, 10, 10], radius: 200, intensity: 0.65 }
fog: { color: *air, start: 5, end: 40 }
objects:
  - shape: sphere
    radius: 5
    segments: 50
    rings: 50
    spin: [12, 18, 0]
    material:
      albedo: ../../shared/peers/assets/brick.png
      normal: ../../shared/peers/assets/brick_n.png
      roughness: 0.6
      uv_scale: [2, 1]
