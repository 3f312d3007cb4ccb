# Evening swell breaks on a rocky island.
duration: 8
tonemap: neutral
background: sky
sky: { clouds: 0.45 }
sun: { direction: [-0.55, -0.3, 0.8], color: "#ffe0b8", intensity: 1.7, shadow_distance: 80 }
ambient: "#303844"
fog: { start: 30, end: 800, color: [0.6, 0.66, 0.76] }
camera: { position: [4, 4.6, 25], look_at: [-1, 0.6, 0], fov: 46 }
wind: { direction: [-0.7, 0, 0.7], speed: 7 }
caustics: { scale: 2 }
materials:
  sea:
    preset: ocean
    waves: { height: 0.95, wavelength: 17 }
    water: { color: [0.003, 0.04, 0.062], shore: 1, foam: 0.75, froth: 0.12, steps: 6 }
  sand:
    albedo: "#dcc8a0"
    normal: builtin:noise_normal
    normal_strength: 0.15
    uv_scale: [50, 25]
    specular: 0
    effects:
      - layer: { color: [0.14, 0.13, 0.115], mode: detail, mask: height, from: 0.7, to: 0.4 }
      - layer: { map: "builtin:ground", mask: height, from: 0.9, to: 1.3, ragged: 0.6 }
objects:
  - { shape: plane, size: [380, 380], segments: 280, position: [0, 0, -150], material: sea }
  - { name: island, shape: sphere, radius: 30, segments: 96, rings: 96, scale: [1, 0.9, 0.3], rotation: [90, 0, 0], position: [-13, -7.4, -2], material: sand }
  - shape: rock
    segments: 10
    material: { preset: stone }
    position: [-8, 0, 2]
    scatter: { on: island, count: 40, height: [-1.6, 0.5], scale: [0.8, 4.5], tilt: [0, 35], clumping: 0.9, patch_size: 7, seed: 2 }
  - shape: tree
    material: { preset: tree }
    scatter: { on: island, count: 5, height: [1.35, 9], scale: [0.7, 1.1], color_variation: 0.4 }
