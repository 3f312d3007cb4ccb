# Late sun through a grove, with leaves falling and grass parting round someone unseen.
duration: 8
background: sky
sun: { direction: [0.6, -0.42, 0.68], color: "#ffe2b0", intensity: 1.6 }
fog: { start: 8, end: 110, color: "#d0d8c0" }
camera: { position: [0, 1.9, 13], look_at: [0, 2.7, 0], fov: 48 }
wind: { direction: [1, 0, 0.2], speed: 3 }
player: { path: { points: [[-3, 0.3, 6], [0, 0.3, 8], [3, 0.3, 6], [0, 0.3, 4]], duration: 8, closed: true } }
materials:
  tree: { preset: tree }
  grass: { preset: grass }
objects:
  - name: ground
    shape: terrain
    size: [200, 200]
    height: 0.6
    hill_size: 20
    material: { albedo: "builtin:ground", uv_scale: 50, specular: 0, shadows: false }
  - { preset: tree, position: [-5, 0, 3], scale: 1.3, rotation: [0, 40, 0] }
  - { preset: tree, position: [4.2, 0, 0], scale: 1.2, rotation: [0, 200, 0], materials: { leaves: { albedo: [2.6, 1.05, 0.5] } } }
  - shape: tree
    seed: 4
    height: 8
    radius: 2.4
    material: tree
    position: [0, 0, -22]
    scatter: { on: ground, count: 22, area: [60, 30], seed: 2, color_variation: 0.7 }
  - shape: tuft
    height: 0.45
    material: grass
    position: [0, 0, 6]
    scatter: { on: ground, count: 2800, area: [14, 10], color_variation: 0.4, clumping: 0.5, patch_size: 2 }
  - shape: tuft
    height: 0.45
    count: 9
    segments: 1
    bend: 0.35
    width: 0.08
    radius: 0.3
    material: grass
    position: [0, 0, -7]
    scatter: { on: ground, count: 6000, area: [40, 22], color_variation: 0.4, clumping: 0.5, patch_size: 2 }
  - shape: rock
    material: { preset: stone }
    scatter: { on: ground, count: 14, area: [18, 16], seed: 5, scale: [0.6, 1.6], tilt: [0, 25] }
  - particles:
      shape: sphere
      radius: 2.6
      rate: 8
      life: 7
      velocity: [0, -0.6, 0]
      wind: 0.15
      turbulence: 0.4
      angle: 180
      spin: 160
      size: [0, 0.12, 0.12, 0.12, 0.12, 0.12, 0.12, 0]
      color: [2.6, 1.05, 0.5]
    position: [4.2, 4.4, 0]
    material: { albedo: "builtin:leaf", blend: cutout, effects: [foliage] }
