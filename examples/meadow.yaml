# Waves of wind cross a hillside of long grass, and a gust spreads through it.
duration: 8
tonemap: neutral
background: sky
environment_intensity: 0.9
sun: { direction: [0.75, -0.5, 0.45], color: "#fff0d4", intensity: 1.35 }
camera: { position: [0, 3.4, 13], look_at: [0, 2.3, 0], fov: 42 }
wind:
  direction: [1, 0, 0.35]
  speed: 4
  gusts: [{ position: [-2, 1, 4], start: 3, duration: 4, radius: 9, strength: 1.2 }]
materials:
  grass: { preset: grass, sway: { wavelength: 7 } }
  turf: { albedo: "builtin:ground", uv_scale: 30, specular: 0 }
objects:
  - { name: hills, shape: terrain, size: [160, 160], segments: 96, height: 3.5, hill_size: 45, seed: 3, material: turf }
  - shape: tuft
    material: grass
    position: [0, 0, 5]
    scatter: { on: hills, count: 5000, area: [16, 13], scale: [0.7, 1.35], color_variation: 0.5, clumping: 0.3 }
  - shape: tuft
    count: 6
    segments: 2
    width: 0.07
    radius: 0.35
    material: grass
    position: [0, 0, -12]
    scatter: { on: hills, count: 9000, area: [56, 36], scale: [0.7, 1.35], color_variation: 0.5, clumping: 0.3 }
  - { preset: tree, position: [5, 1.5, -6] }
