# Gems that bend the fire behind them and pass its light to their near faces.
duration: 4
background: "#0c1018"
environment: sky
environment_intensity: 0.5
fog: { density: 0.55, color: "#0c1018" }
post: [{ bloom: { intensity: 0.5 } }]
camera: { position: [0, 0.95, 3.6], look_at: [0, 0.6, 0], fov: 36 }
materials:
  sapphire: { specular: 3, effects: [{ crystal: { tint: [0.45, 0.75, 1], faceted: true, thickness: 0.7, scatter: 0.2, dispersion: 0.15 } }] }
  amethyst: { from: sapphire, crystal: { tint: [0.8, 0.4, 1] } }
  emerald: { from: sapphire, crystal: { tint: [0.35, 1, 0.6] } }
x-gem: &gem { shape: rock, radius: 0.3, segments: 4 }
objects:
  - { shape: plane, size: [30, 30], material: { albedo: "#50505c", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, uv_scale: 16, specular: 0 } }
  - { preset: campfire, position: [0, 0, -0.8] }
  - { <<: *gem, seed: 1, position: [-0.3, 0.5, 0.7], scale: [0.9, 1.7, 0.9], spin: [0, 90, 0], material: sapphire }
  - { <<: *gem, seed: 2, position: [-1.05, 0.4, 0.2], scale: [0.9, 1.5, 0.9], spin: [0, -90, 0], material: amethyst }
  - { <<: *gem, seed: 3, position: [0.6, 0.42, 0.4], scale: [0.9, 1.5, 0.9], spin: [0, -90, 0], material: emerald }
