# Waves of wind cross a hillside of long grass, and a gust spreads through it.
duration: 8
background: sky
sun: { direction: [0.75, -0.5, 0.45], color: "#fff0d4", intensity: 1.3, shadow_distance: 40 }
fog: { start: 25, end: 330, color: "#c4d4e4" }
camera: { position: [0, 6.4, 12], look_at: [0, 3.9, 0], fov: 42 }
wind:
  direction: [1, 0, 0.35]
  speed: 4
  gusts: [{ position: [-2, 2, 4], start: 3, duration: 4, radius: 9, strength: 1.2 }]
x-variety: &variety { on: hills, scale: [0.7, 1.3], color_variation: 0.4, clumping: 0.25, patch_size: 5 }
x-drifts: &drifts { on: hills, area: [20, 18], scale: [0.8, 1.3], clumping: 1, patch_size: 3 }
materials:
  grass: { preset: grass, sway: { wavelength: 6 } }
  daisy: { from: grass, albedo: "#f4f0e8", sway: { shimmer: 0 }, foliage: { tint: 1 } }
  buttercup: { from: daisy, albedo: "#f8d020" }
  turf: { albedo: "builtin:ground", uv_scale: 50, specular: 0, shadows: false }
objects:
  - { name: hills, shape: terrain, size: [300, 300], segments: 128, height: 5, hill_size: 60, seed: 3, material: turf }
  # Fewer and broader blades do for the distance.
  - { shape: tuft, material: grass, position: [0, 0, 4], scatter: { <<: *variety, count: 3000, area: [15, 11] } }
  - shape: tuft
    count: 8
    segments: 1
    bend: 0.35
    width: 0.13
    radius: 0.4
    material: grass
    position: [0, 0, -14]
    scatter: { <<: *variety, count: 9000, area: [60, 36] }
  - { shape: flower, material: daisy, scatter: { <<: *drifts, count: 220, seed: 1 } }
  - { shape: flower, width: 0.07, material: buttercup, scatter: { <<: *drifts, count: 180, seed: 2 } }
  - { preset: tree, position: [6, 0, -13], scatter: { on: hills, count: 1, area: [0.1, 0.1], scale: [1.1, 1.1] } }
  - shape: tree
    count: 5
    material: { preset: tree, shadows: false }
    position: [0, 0, -75]
    scatter: { on: hills, count: 36, area: [150, 50], color_variation: 0.5, clumping: 1, patch_size: 18 }
