# A fountain of 200,000 added particles.
size: [1280, 720]
samples: 1
camera: { position: [0, 3, 14], look_at: [0, 3, 0], near: 0.1, far: 200 }
objects:
  - particles:
      { shape: point, rate: 100000, life: 2, life_variation: 0, size_variation: 0, velocity: [0, 10, 0], spread: 35,
        gravity: [0, -9.8, 0], size: 0.02, color: [0.2, 0.1, 0.02] }
    material: { unlit: true, blend: add }
