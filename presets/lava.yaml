# Plates of dark crust that heave on molten rock. `slide: {speed: [0.02, 0]}` makes it flow, and
# `slide: {space: world}` lays it on the ground, 5 m to a repeat, so that neighbouring pools match.
materials:
  lava:
    albedo: builtin:lava
    normal: builtin:lava_normal
    roughness: 0.7
    specular: 0.25
    effects:
      - slide: { tile: 5, speed: [0, 0] }
      - distort: { kind: arturo, amplitude: 0.3, width: 1.5 }
      - distort: { kind: fractal, amplitude: 0.14, width: 0.4, channels: [emission] }
      - glow: { map: builtin:lava_glow, intensity: 1.25 }
preview:
  - { shape: plane, size: [30, 30], material: { from: lava, slide: { space: world } } }
  - shape: terrain
    size: [30, 30]
    height: 2.2
    hill_size: 4
    position: [0, 0.4, 0]
    basin: { center: [0, 0], radius: 7, depth: 3 }
    material: { albedo: "#6a5c58", albedo_map: builtin:stone, normal: builtin:stone_normal, uv_scale: 14 }
  - position: [0, 0, 0]
    particles:
      { shape: disc, radius: 4, rate: 50, life: 2, velocity: [0, 0.7, 0], spread: 25, turbulence: 0.2, stretch: 0.05,
        size: [0.05, 0.03], color: [[10, 4, 0.6, 1], [8, 1.4, 0.1, 1], [3, 0.2, 0, 0]] }
    material: { albedo: builtin:halo, unlit: true, blend: add, billboard: upright }
duration: 4
background: "#2a0e08"
ambient: "#583830"
sun: { direction: [0.5, -0.6, 0.6], color: "#b0b8d8", intensity: 0.9, shadows: false }
fog: { density: 0.25, color: "#2a0e08" }
post: [{ bloom: { intensity: 0.15 } }]
camera: { position: [0, 3, 6.5], look_at: [0, 0, 0.3] }
