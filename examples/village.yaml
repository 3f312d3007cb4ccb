# Dusk at a lakeside, with every family of effect in one frame.
duration: 8
tonemap: neutral
sky: { clouds: 0.45, brightness: 1 }
ambient: "#3c4868"
sun: { direction: [0.62, -0.15, 0.77], color: "#ffb070", intensity: 1.6, shadow_distance: 45 }
fog: { density: 0.2, height: 2.5, color: "#8078a0" }
post: [bloom]
camera: { position: [0, 2.3, 11], look_at: [0, 1.2, -4], fov: 46 }
wind:
  direction: [1, 0, 0.2]
  speed: 1.6
  gusts: [{ position: [1, 0, 2], start: 2, duration: 5, radius: 8 }]
materials:
  lake: { preset: lake, water: { clarity: 2 } }
  tree: { preset: tree }
  planks: { albedo: "#e0c8b0", albedo_map: builtin:bark, specular: 0.3 }
  wall: { albedo: builtin:bricks, normal: builtin:bricks_normal, uv_scale: [2.5, 1] }
objects:
  - { shape: plane, size: [30, 30], position: [2, 0, -2], material: lake }
  - name: land
    shape: terrain
    size: [72, 72]
    segments: 110
    height: 0.7
    hill_size: 20
    basin: { center: [2, -2], radius: 10, depth: 1.3 }
    material: { preset: shore, uv_scale: 36 }
  - name: hills
    shape: terrain
    size: [420, 420]
    segments: 64
    height: 26
    hill_size: 110
    basin: { radius: 27, depth: 6 }
    material: { albedo: builtin:ground, uv_scale: 40, specular: 0, shadows: false }

  - { preset: cottage, position: [-6, 0.4, -15], rotation: [0, 35, 0] }
  - { preset: cottage, position: [1, 0.5, -19], rotation: [0, -15, 0], scale: 1.1 }
  - { preset: cottage, position: [-13, 0.5, -20], rotation: [0, 60, 0] }
  - { preset: portal, position: [9, 0.3, -12], rotation: [0, -22, 0], scale: 1.4 }
  - { preset: campfire, position: [-3.2, 0.1, 5.8] }
  - { preset: lantern, position: [2, 0.4, 5], scale: 1.3 }
