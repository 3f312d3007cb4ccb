# A stand of reeds and bulrushes. The material suits the shape `reed`.
materials:
  reeds:
    albedo: "#a2bb58"
    albedo_map: builtin:frond
    roughness: 0.55
    specular: 0.15
    effects:
      - sway: { kind: reed, stiffness: 2.2, parting: 1.1, shimmer: 0.1 }
      - foliage: { translucency: 0.5 }
objects:
  - shape: reed
    material: reeds
    scatter: { count: 30, area: [2, 2], scale: [0.65, 1.15], tilt: [0, 6], color_variation: 0.4, patch_size: 1 }

preview:
  - { shape: plane, size: [200, 200], material: { albedo: "builtin:ground", uv_scale: 50, specular: 0 } }
background: sky
fog: { start: 20, end: 140, color: "#c4d4e4" }
camera: { position: [0, 1.4, 4.2], look_at: [0, 0.95, 0] }
wind: { direction: [1, 0, 0.3], speed: 3 }
