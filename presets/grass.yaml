# Long grass that waves in the wind. The material suits the shapes `blade` and `tuft`.
materials:
  grass:
    albedo: "#84a842"
    roughness: 0.6
    specular: 0.12
    shadows: false # its vertex colours darken the roots, for far less
    effects:
      - sway: { kind: reed, shimmer: 0.3, lean: 0.7 }
      - foliage: { translucency: 0.5, scatter: 0.1 }
objects:
  - shape: tuft
    material: grass
    scatter: { count: 900, area: [5, 5], scale: [0.6, 1.3], color_variation: 0.5, clumping: 0.4, patch_size: 1.5 }

preview:
  - { shape: plane, size: [200, 200], material: { albedo: "builtin:ground", uv_scale: 50, specular: 0 } }
background: sky
fog: { start: 20, end: 140, color: "#c4d4e4" }
camera: { position: [0, 1.5, 4.6], look_at: [0, 0.3, 0] }
wind: { direction: [1, 0, 0.3], speed: 3 }
