# A storm lantern, 0.5 m tall: a sprite flame inside a glass globe, with its halo and light.
# The material alone is the flame, for a square quad.
materials:
  lantern:
    albedo: [1.6, 1.5, 1.4]
    albedo_map: builtin:flame_sheet
    unlit: true
    billboard: upright
    effects: [{ sprite: { blend_frames: true, stagger: true } }, { ember: { distance: 40 } }]
  globe:
    effects:
      - crystal: { tint: [1, 0.93, 0.8], transmission: 0.95, thickness: 0.035, scatter: 0.06, roughness: 0.1 }
  brass: { albedo: "#c89c5c", albedo_map: builtin:stone, metallic: 0.6, roughness: 0.42 }
  wax: { albedo: "#e8d8b0", emission: [0.5, 0.24, 0.07] }
  halo: { albedo: [0.4, 0.19, 0.05], albedo_map: builtin:halo, unlit: true, blend: add, billboard: true, soft: 0.3 }
objects:
  - { shape: cylinder, radius: 0.105, height: 0.045, position: [0, 0.0225, 0], material: brass }
  - { shape: cone, radius: 0.1, height: 0.06, position: [0, 0.075, 0], material: brass }
  - { shape: cylinder, radius: 0.021, height: 0.06, segments: 12, position: [0, 0.12, 0], material: wax }
  - { shape: quad, size: [0.16, 0.16], position: [0, 0.217, 0], material: lantern }
  - { shape: sphere, radius: 0.1, scale: [1, 1.4, 1], position: [0, 0.205, 0], material: globe }
  - { shape: cone, radius: 0.1, height: 0.07, position: [0, 0.35, 0], material: brass }
  - { shape: cylinder, radius: 0.032, height: 0.05, segments: 16, position: [0, 0.375, 0], material: brass }
  - { shape: torus, radius: 0.05, width: 0.008, rings: 8, position: [0, 0.445, 0], rotation: [90, 0, 0], material: brass }
  - { shape: torus, radius: 0.058, width: 0.016, rings: 8, position: [0, 0.085, 0], material: brass }
  - shape: torus
    radius: 0.112
    width: 0.006
    rings: 6
    material: brass
    instances:
      - { position: [0, 0.2, 0], rotation: [90, 45, 0], scale: [1, 1, 1.4] }
      - { position: [0, 0.2, 0], rotation: [90, -45, 0], scale: [1, 1, 1.4] }
  - { shape: quad, size: [1.5, 1.5], position: [0, 0.21, 0], material: halo }
lights:
  - { position: [0, 0.22, 0], color: "#ffb46c", intensity: 1.8, radius: 3.2, flicker: candle }
preview:
  - { shape: plane, size: [8, 8], material: { albedo: "#909098", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, uv_scale: 7 } }
duration: 2
background: "#080a10"
ambient: "#586078"
camera: { position: [0, 0.4, 1.1], look_at: [0, 0.24, 0], fov: 35 }
