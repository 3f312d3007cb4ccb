# A broadleaf tree. The material `tree` suits the shape of that name, which is one mesh; the preset's
# own objects draw the trunk apart from the leaves, with a normal map.
x-sway: &sway { kind: canopy, shimmer: 0.06 }
materials:
  tree:
    albedo: builtin:tree
    blend: cutout
    roughness: 0.7
    specular: 0.15
    effects: [sway: *sway, foliage: { cards: true, scatter: 0.14 }]
  leaves: { from: tree, albedo: "builtin:leaves" }
  bark:
    albedo: builtin:bark
    normal: builtin:bark_normal
    roughness: 0.9
    specular: 0.3
    effects: [sway: *sway]
objects:
  - { shape: trunk, material: bark }
  - { shape: leaves, material: leaves }

preview:
  - { shape: plane, size: [200, 200], material: { albedo: "builtin:ground", uv_scale: 50, specular: 0 } }
background: sky
fog: { start: 20, end: 140, color: "#c4d4e4" }
camera: { position: [0, 2, 10], look_at: [0, 3.1, 0] }
wind: { direction: [1, 0, 0.3], speed: 4 }
