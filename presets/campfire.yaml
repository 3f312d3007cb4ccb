# A wood fire in a ring of stones, with sparks, a little smoke and a flickering light.
# Its rates fit a loop of 2 seconds.
materials:
  campfire:
    effects:
      - fire: { time_scale: 2.5, texture_scale: [1.4, 1.1], edge_softness: 0.06 }
  log:
    albedo: "#3a2a20"
    albedo_map: builtin:stone
    normal: builtin:stone_normal
    uv_scale: [3, 0.6]
    roughness: 0.95
  stone: { albedo: "#8c8780", albedo_map: builtin:stone, normal: builtin:stone_normal, roughness: 0.9 }
  coals:
    albedo: builtin:lava
    specular: 0
    uv_scale: 2
    effects: [{ glow: { map: builtin:lava_glow, intensity: 1.2, flicker: campfire } }]
objects:
  - shape: rock
    radius: 0.11
    material: stone
    instances:
      columns: [x, y, z, yaw, scale]
      rows:
        - [0.5, 0.04, 0, 0, 1.1]
        - [0.43, 0.03, 0.23, 70, 0.9]
        - [0.28, 0.04, 0.42, 150, 1.15]
        - [0.04, 0.03, 0.5, 20, 0.95]
        - [-0.19, 0.04, 0.46, 260, 1.05]
        - [-0.39, 0.03, 0.31, 110, 0.9]
        - [-0.5, 0.05, 0.08, 200, 1.2]
        - [-0.46, 0.03, -0.18, 310, 0.95]
        - [-0.31, 0.04, -0.39, 45, 1.1]
        - [-0.07, 0.03, -0.49, 170, 0.9]
        - [0.18, 0.04, -0.47, 280, 1.15]
        - [0.41, 0.03, -0.28, 90, 1]
  - { shape: sphere, radius: 0.42, segments: 16, rings: 8, scale: [1, 0.12, 1], material: coals }
  - shape: cylinder
    radius: 0.048
    height: 0.52
    segments: 9
    material: log
    instances:
      - { position: [0, 0.17, 0.23], rotation: [-56, 0, 0] }
      - { position: [0.21, 0.18, 0.08], rotation: [-52, 70, 0], scale: 0.9 }
      - { position: [0.14, 0.16, -0.19], rotation: [-60, 145, 0], scale: 1.1 }
      - { position: [-0.13, 0.18, -0.18], rotation: [-50, 215, 0] }
      - { position: [-0.22, 0.16, 0.08], rotation: [-58, 290, 0], scale: 0.95 }
  - name: smoke
    position: [0, 0.16, 0]
    keep_order: true # behind the flames, from every side
    particles:
      { rate: 8, life: 1.6, life_variation: 0, radius: 0.06, velocity: [0, 0.8, 0], speed_variation: 0.05, spread: 7,
        size_variation: 0.1, wind: 0.6, angle: 180, spin: 35,
        size: [0.3, 0.6], color: { 0.3: "#70504000", 0.55: "#5a504a58", 0.8: "#58585840", 1: "#60606000" } }
    material: { albedo: builtin:smoke, unlit: true }
  # Three flames, one inside the next. Each is nearly one colour, so its particles merge.
  - name: flames
    position: [0, 0.16, 0]
    material: campfire
    keep_order: true
    particles: &flames
      shape: disc
      radius: 0.16
      rate: 45
      life: 0.88
      life_variation: 0.12
      velocity: [0, 0.55, 0]
      outward: -0.1
      gravity: [0, 1.4, 0]
      spread: 10
      wind: 0.15
      size: { 0: 0.45, 0.25: 0.62, 1: 0.4 }
      color: { 0: [0.6, 0.1, 0.004, 0.4], 0.12: [0.6, 0.085, 0.004, 0.72], 0.5: [0.52, 0.05, 0.003, 0.55], 1: [0.34, 0.012, 0.002, 0.14] }
  - name: body
    position: [0, 0.16, 0]
    material: campfire
    keep_order: true
    particles:
      <<: *flames
      life: 0.74
      radius: 0.13
      size: { 0: 0.42, 0.25: 0.54, 1: 0.34 }
      color: { 0: [0.8, 0.26, 0.01, 0.35], 0.14: [0.8, 0.24, 0.01, 0.62], 0.5: [0.75, 0.18, 0.006, 0.42], 1: [0.7, 0.1, 0.004, 0.08] }
  - name: heart
    position: [0, 0.16, 0]
    material: campfire
    keep_order: true
    particles:
      <<: *flames
      life: 0.52
      radius: 0.08
      size: { 0: 0.34, 0.3: 0.42, 1: 0.3 }
      color: { 0: [0.9, 0.55, 0.22, 0.3], 0.2: [0.9, 0.5, 0.16, 0.54], 0.6: [0.9, 0.42, 0.06, 0.36], 1: [0.9, 0.3, 0.02, 0.08] }
  - name: sparks
    position: [0, 0.16, 0]
    particles:
      { rate: 16, life: 1.1, life_variation: 0.25, radius: 0.18, velocity: [0, 1.35, 0], spread: 18, drag: 0.5,
        wind: 0.6, turbulence: 0.1, turbulence_rate: 1, stretch: 0.05, size: [0.034, 0.022],
        color: [[12, 6, 1.2, 0], [12, 6, 1.2, 1], [10, 2.4, 0.2, 1], [4, 0.3, 0, 0]] }
    material: { albedo: builtin:halo, unlit: true, blend: add, billboard: upright }
lights:
  - { position: [0, 0.6, 0], color: "#ffa860", intensity: 3, radius: 4.5, flicker: { kind: campfire } }
preview:
  - { shape: plane, size: [14, 14], material: { albedo: "#706050", albedo_map: builtin:stone, normal: builtin:stone_normal, uv_scale: 9, specular: 0 } }
duration: 2
background: "#05070c"
ambient: "#4c5470"
camera: { position: [1.4, 1.25, 2.7], look_at: [0, 0.68, 0], fov: 40 }
