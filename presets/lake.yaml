# Still, clear water. Gusts and footsteps ring it, and its small waves grow with the wind.
materials:
  lake:
    effects:
      - ripples: { steady_wind: false }
      - water: { foam: 0.35, shore: 0.12 }

preview:
  - { shape: plane, size: [60, 60], material: lake }
  - { shape: terrain, size: [90, 90], segments: 160, height: 3, hill_size: 18, basin: { radius: 14, depth: 3 }, material: { albedo: "#8a8060" } }
background: sky
camera: { position: [0, 2, 14], look_at: [0, 0, 0] }
wind: { direction: [1, 0, 0.3], speed: 2 }
