# Open sea with breaking crests. Give it a mesh with a vertex every metre or so.
materials:
  ocean:
    effects:
      - waves: { height: 1.3, wavelength: 20, steepness: 0.85 }
      - water: { color: [0.003, 0.028, 0.055], clarity: 5, chop: 2, scale: 1.3, foam: 0.7, shore: 0.8, steps: 3 }

preview:
  - { shape: plane, size: [360, 360], segments: 256, position: [0, 0, -150], material: ocean }
background: sky
sun: { direction: [-0.35, -0.42, 0.85], color: "#fff0d8", intensity: 1.5, shadows: false }
fog: { start: 10, end: 700, color: [0.56, 0.69, 0.84] }
tonemap: neutral
camera: { position: [0, 4, 10], look_at: [0, 0.5, -10], fov: 50 }
wind: { direction: [0.6, 0, 1], speed: 8 }
