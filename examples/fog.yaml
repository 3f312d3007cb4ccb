# Low fog round a player who walks between pillars. Try --set fog.kind=sandstorm, or blackout,
# invert, pulse, rainbow, rings or two_tone.
duration: 8
sky: { clouds: 0.5 }
sun: { direction: [0.8, -0.32, -0.45], color: "#ffe0b8", intensity: 1.6 }
wind: { direction: [1, 0, 0.3], speed: 5 }
player: { path: &walk { points: [[0, 0, 4], [0, 0, -4]], duration: 8, closed: true } }
fog: { density: 0.6, height: 3 }
camera: { position: [6, 5, 14], look_at: [0, 1.6, 0] }
materials:
  bricks: { albedo: builtin:bricks, normal: builtin:bricks_normal, uv_scale: [0.75, 3] }
  paving: { albedo: "#a8a49c", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, uv_scale: 300 }
objects:
  - { shape: plane, size: [1000, 1000], material: paving }
  - shape: box
    size: [1, 4.4, 1]
    position: [0, 2.2, 0]
    material: bricks
    instances: &pillars
      [[-3, 0, 4], [3, 0, -2], [-3, 0, -2], [3, 0, -8], [-3, 0, -8], [3, 0, -14], [-3, 0, -14], [3, 0, -20], [-3, 0, -20],
       [3, 0, -26], [-3, 0, -26], [3, 0, -32], [-3, 0, -32]]
  - { shape: box, size: [1.3, 0.25, 1.3], position: [0, 4.5, 0], instances: *pillars, material: { albedo: builtin:stone } }
  - { preset: tree, scale: 1.4, instances: [[-16.8, 0, -8.4], [-25.2, 0, -25.2], [14, 0, -30.8], [-37.8, 0, -16.8], [-18.2, 0, -47.6], [-47.6, 0, -50.4]] }
  - { preset: campfire, position: [-4.5, 0, 7.5] }
  - { shape: cone, radius: 0.4, height: 1.4, position: [0, 0.7, 0], path: *walk, material: { albedo: "#2858a8" } }
  - { shape: sphere, radius: 0.22, position: [0, 1.45, 0], path: *walk, material: { albedo: "#e0b090" } }
