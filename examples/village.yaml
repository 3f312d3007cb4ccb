# Dusk at a lakeside, with every family of effect in one frame.
duration: 8
sky: { clouds: 0.42, zenith: [0.02, 0.13, 0.55], brightness: 0.8 }
environment_intensity: 0.6
ambient: "#303c60"
sun: { direction: [-0.2, -0.1, 1], color: "#ff9450", intensity: 0.85, shadow_distance: 120, shadow_size: 1024 }
fog: { start: 10, end: 48, height: 2.4, color: "#8c84b0" }
caustics: { intensity: 3.5 }
post: [bloom: { threshold: 0.85 }]
camera: { position: [-0.2, 2.5, 12.6], look_at: [0.7, 1.35, -4], fov: 46 }
wind:
  direction: [1, 0, 0.2]
  speed: 1.4
  gusts:
    - { position: [0.4, 0, 2.6], start: -1.6, duration: 4, radius: 3, strength: 0.5 }
    - { position: [2, 0, -1], start: 2.5, duration: 5, radius: 8, strength: 0.7 }
x-haze: &haze [0.06, 0.048, 0.085] # the air before what is far away
materials:
  lake: { preset: lake, water: { clarity: 2.2, chop: 0.5, steps: 10 } }
  tree: { preset: tree, caustics: false }
  far_tree: { albedo: 0.03, albedo_map: builtin:tree, unlit: true, blend: cutout, double_sided: true, shadows: false, caustics: false, emission: *haze }
  reeds: { preset: reeds, shadows: false }
  grass: { preset: grass, albedo: "#689048", foliage: { translucency: 0.3 } }
  planks: { albedo: [1.2, 1.25, 1.3], albedo_map: builtin:bark, uv_scale: [0.3, 1], specular: 0.3 }
  wall: { albedo: 0.6, albedo_map: builtin:bricks, normal: builtin:bricks_normal, uv_scale: [1.6, 0.75] }
  pier: { from: wall, uv_scale: [0.45, 1.2] }
  stone: { preset: stone }
objects:
  # The land and the lake.
  - { shape: plane, size: [26, 26], position: [2, 0, -2], material: lake }
  - name: land
    shape: terrain
    size: [64, 64]
    segments: 96
    height: 0.7
    hill_size: 20
    basin: { center: [2, -2], radius: 10, depth: 1.3 }
    material: { preset: shore, uv_scale: 32, shadows: false }
  - name: hills
    shape: terrain
    size: [520, 520]
    segments: 64
    height: 22
    hill_size: 110
    basin: { radius: 25, depth: 4 }
    material: { albedo: "#34482c", emission: *haze, specular: 0, shadows: false, caustics: false }

  # The far shore.
  - { preset: cottage, position: [-5.2, 0.4, -15], rotation: [0, 38, 0] }
  - { preset: cottage, position: [0.6, 0.5, -21], rotation: [0, -25, 0], scale: 1.15 }
  - { preset: cottage, position: [-12, 0.5, -13], rotation: [0, 75, 0], scale: 0.9 }
  - { preset: smoke, position: [-5.3, 5.7, -16.4], scale: 0.9 }
  - preset: portal
    position: [9.4, 0.25, -10.6]
    rotation: [0, -25, 0]
    scale: 1.3
    materials: { portal: { blend: cutout, alpha_cutoff: 0.1 } } # so that the lake mirrors it
  - shape: tree
    material: tree
    instances:
      - { position: [-10.5, 0.4, -21], scale: 1.7 }
      - { position: [-3.5, 0.4, -26], rotation: [0, 120, 0], scale: 1.6 }
      - { position: [13.8, 0.3, -13], rotation: [0, 200, 0], scale: 1.5, color: [1.9, 1, 0.6] }
      - { position: [22, 0.3, -17], rotation: [0, 60, 0], scale: 1.6 }
      - { position: [-7.4, 0.2, 2.5], rotation: [0, 300, 0], scale: 1.25 }
  - shape: tree
    count: 4
    material: far_tree
    position: [0, 0, -80]
    scatter: { on: hills, count: 28, seed: 2, area: [130, 40], scale: [0.7, 1.2], clumping: 1, patch_size: 14 }

  # The camp.
  - { preset: campfire, position: [-2.05, 0.1, 6.5], scale: 0.9 }
  - { shape: box, size: [2, 0.95, 0.35], position: [-4.95, 0.45, 5.9], rotation: [0, 25, 0], material: wall }
  - { shape: box, size: [0.55, 1.5, 0.55], position: [-4, 0.55, 5.45], rotation: [0, 25, 0], material: pier }
  - { shape: box, size: [0.68, 0.1, 0.68], position: [-4, 1.35, 5.45], rotation: [0, 25, 0], material: stone }

  # The jetty.
  - shape: box
    size: [0.26, 0.05, 1.3]
    position: [2.5, 0.36, 6.6]
    rotation: [0, 100, 0]
    material: planks
    instances:
      columns: [x, z, yaw]
      rows: [[-2.1, 0.02, 1], [-1.8, -0.03, -1], [-1.5, 0.04, 0], [-1.2, 0, 2], [-0.9, -0.04, -1], [-0.6, 0.03, 1], [-0.3, 0, -2],
             [0, 0.05, 0], [0.3, -0.02, 1], [0.6, 0.02, -1], [0.9, -0.05, 2], [1.2, 0, 0], [1.5, 0.04, -2], [1.8, -0.02, 1]]
  - shape: cylinder
    radius: 0.08
    height: 1.8
    segments: 10
    position: [2.5, -0.25, 6.6]
    rotation: [0, 100, 0]
    material: planks
    instances: [[1.75, 0, 0.68], [1.75, -0.1, -0.68], [0.15, 0, 0.68], [0.15, 0.2, -0.68], [-1.5, 0, 0.68], [-1.5, 0, -0.68]]
  - { preset: lantern, position: [1.8, 0.85, 6.57], scale: 1.35 }

  # Plants and stones.
  - shape: reed
    material: reeds
    position: [5, 0, 5.5]
    scatter: { on: land, count: 26, area: [2.4, 4], height: [-0.6, 0.1], scale: [0.7, 1.1], tilt: [0, 6], color_variation: 0.4 }
  - shape: reed
    count: 9
    segments: 3
    width: 0.05
    material: reeds
    position: [2, 0, -5]
    scatter: { on: land, count: 90, area: [26, 16], height: [-0.15, 0.05], scale: [0.45, 0.8], clumping: 1, patch_size: 2.5, seed: 3 }
  - shape: tuft
    height: 0.42
    material: grass
    position: [-1.5, 0, 8]
    scatter: { on: land, count: 450, area: [7, 3], height: [0.15, 9], color_variation: 0.4, clumping: 0.6, patch_size: 1 }
  - shape: tuft
    segments: 1
    width: 0.09
    radius: 0.35
    material: grass
    position: [0, 0, -7]
    scatter: { on: land, count: 1700, area: [36, 22], height: [0.15, 9], scale: [0.4, 0.9], color_variation: 0.4, clumping: 0.5 }
  - shape: rock
    segments: 5
    material: stone
    scatter: { on: land, count: 50, height: [-0.25, 0.06], scale: [0.2, 0.7], tilt: [0, 30], clumping: 0.7, patch_size: 2, seed: 2 }
  - name: fireflies
    position: [1, 1.1, 2]
    particles:
      shape: box
      area: [16, 1.4, 10]
      rate: 14
      life: 4
      velocity: [0, 0.05, 0]
      wind: 0.03
      turbulence: 0.3
      turbulence_rate: 0.2
      size: 0.07
      color: [[4, 5, 0.8, 0], [4, 5, 0.8, 1], [4, 5, 0.8, 0]]
    material: { albedo: builtin:halo, unlit: true, blend: add }
lights:
  # Carries the lantern's light down to the bed, where it shows the caustics.
  - { position: [0.8, 1.2, 5.2], color: "#ffd8a0", intensity: 1.1, radius: 4 }
