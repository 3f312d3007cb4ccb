# A wave grid of 128x128 refracting a textured bed; a sun.
samples: 1
background: "#8099b3"
camera: { position: [0, 10, 20], look_at: [0, 0, 4], near: 0.1, far: 200 }
ambient: "#404040"
sun: { direction: [-45, -45, -30], shadows: false }
caustics: false
materials:
  bed: { albedo: ../../shared/peers/assets/brick.png, roughness: 0.6, uv_scale: [4, 4] }
  surface: { albedo: [0.01, 0.06, 0.1], roughness: 0.2, liquid: true, effects: [lake_surface] }
objects:
  - { shape: plane, size: [60, 60], segments: 1, position: [0, -2, 0], material: bed }
  - { shape: plane, size: [40, 40], segments: 128, material: surface }
