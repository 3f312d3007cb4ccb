# A bed of kelp that rolls in the current. The material suits the shape `kelp`.
materials:
  kelp:
    albedo: "#9a9a3a"
    albedo_map: builtin:frond
    roughness: 0.5
    specular: 0.3
    effects:
      - sway: { kind: water_plant, stiffness: 1.2 }
      - foliage: { translucency: 0.9, tint: [1.3, 1.1, 0.35] }
objects:
  - shape: kelp
    material: kelp
    scatter: { count: 12, area: [3, 3], scale: [0.6, 1.2], tilt: [0, 8], color_variation: 0.4, patch_size: 1.5 }

preview:
  - { shape: terrain, size: [60, 60], height: 0.3, hill_size: 4, position: [0, -0.1, 0], material: { albedo: "#8c9a88", specular: 0, shadows: false } }
  - { shape: rock, segments: 6, material: { preset: stone }, scatter: { count: 30, area: [10, 10], scale: [0.3, 1.1] } }
background: "#155868"
ambient: "#4a8a98"
sun: { direction: [-0.3, -1, 0.35], color: "#d8fff0" }
fog: { start: 3, end: 11, color: "#155868" }
camera: { position: [0, 1.4, 5.6], look_at: [0, 1.5, 0] }
