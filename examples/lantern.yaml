# Animated flames inside glass lanterns, along a lane in night fog.
duration: 4
background: "#222c3c"
ambient: "#485068"
sun: { direction: [0.5, -0.7, -0.5], color: "#a8c0ff", intensity: 0.3, shadows: false }
fog: { density: 0.55, color: "#222c3c", light_glow: 1.5 }
camera: { position: [0.35, 1.32, 1.45], look_at: [0.3, 1.2, -1], fov: 40 }
materials:
  bricks: { albedo: builtin:bricks, normal: builtin:bricks_normal, roughness: builtin:bricks_roughness, uv_scale: [0.5, 1] }
  coping: { albedo: "#908c88", albedo_map: builtin:stone, normal: builtin:stone_normal }
  lane: { albedo: "#84848c", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, roughness: 0.4, uv_scale: 50 }
objects:
  - { shape: plane, size: [100, 100], material: lane }
  - shape: box
    size: [0.45, 0.94, 0.45]
    position: [0, 0.47, 0]
    material: bricks
    instances: &posts [[0, 0, 0], [2.2, 0, -3.6], [0.75, 0, -6.5], [4, 0, -9], [2.3, 0, -13], [6.2, 0, -17], [4.3, 0, -22]]
  - { shape: box, size: [0.56, 0.06, 0.56], position: [0, 0.97, 0], material: coping, instances: *posts }
  - { preset: lantern, position: [0, 1, 0], instances: *posts }
  - { preset: tree, instances: [[-3.2, 0, -7], [7.5, 0, -11], [-1.8, 0, -14], [-7, 0, -16], [10, 0, -20], [0.5, 0, -24]] }
