# Gems that bend the fire behind them and pass its light to their near faces.
duration: 4
background: "#141a2a"
ambient: "#586484"
sun: { direction: [-0.5, -0.7, -0.5], color: "#b8c8ff", intensity: 0.5, shadows: false }
fog: { density: 0.55, color: "#141a2a" }
post: [{ bloom: { intensity: 0.5 } }]
camera: { position: [0, 0.95, 3.6], look_at: [0, 0.6, 0], fov: 36 }
materials:
  quartz:
    specular: 3
    effects:
      - crystal: { tint: [0.9, 0.92, 1], faceted: true, thickness: 0.3, scatter: 0.1, dispersion: 0.2, roughness: 0.25 }
  amethyst: { from: quartz, crystal: { tint: [0.7, 0.25, 1], scatter: 0.5 }, effects: [{ glow: { intensity: 0.8, flicker: pulse } }] }
  emerald: { from: amethyst, crystal: { tint: [0.15, 1, 0.6] } }
x-gem: &gem { shape: sphere, radius: 0.3, segments: 6, rings: 3, spin: [0, 15, 0] }
objects:
  - { shape: plane, size: [30, 30], material: { albedo: "#80808c", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, uv_scale: 16, specular: 0 } }
  - { preset: campfire, position: [0, 0, -0.6] }
  - { <<: *gem, position: [0, 0.62, 0.8], scale: [1.1, 1.9, 1.1], material: quartz }
  - { <<: *gem, position: [-0.85, 0.42, 0.5], rotation: [0, 20, 14], scale: [0.8, 1.4, 0.8], material: amethyst }
  - { <<: *gem, position: [0.85, 0.42, 0.5], rotation: [0, -10, -14], scale: [0.8, 1.4, 0.8], material: emerald }
