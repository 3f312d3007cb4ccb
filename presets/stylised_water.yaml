# Cartoon water: bands of turquoise, drawn lines of foam, and hard sparkles.
materials:
  stylised_water:
    effects:
      - ripples: { steady_wind: false, channels: [] }
      - water: { style: stylised, color: [0.004, 0.17, 0.4], clarity: 2.2, reflection: 0.25, foam: 0.6, shore: 0.55, froth: 0.55, scale: 2.2, steps: 0 }

preview:
  - { shape: plane, size: [600, 600], material: stylised_water }
  - { shape: sphere, radius: 10, segments: 96, rings: 64, scale: [1, 0.45, 0.8], position: [-2, -3.9, -3], material: &sand { albedo: "#f4dca4", specular: 0, shadows: false } }
  - { shape: sphere, radius: 6, segments: 64, rings: 48, scale: [1, 0.6, 1], position: [6, -3.35, -7], material: *sand }
  - { shape: tree, scale: 0.55, position: [-2.5, 0.5, -3.5], material: { preset: tree } }
  - shape: rock
    instances: [{ position: [3.4, -0.3, 0], scale: 2 }, { position: [4.6, -0.3, 0.9], scale: 1.2, rotation: [0, 70, 0] }, { position: [-5, 0, -1], scale: 1.6 }]
    material: { albedo: "#a89c94", specular: 0 }
background: sky
sun: { direction: [-0.5, -0.75, 0.3], intensity: 0.9, shadow_size: 1024 }
camera: { position: [1, 5.5, 11], look_at: [0.5, 0, -1.5] }
wind: { speed: 2 }
