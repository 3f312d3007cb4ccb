# 20,000 instanced five-triangle blades swaying over a ground plane; a sun; fog.
samples: 1
background: &air "#8099b3"
camera: { position: [0, 3, 12], look_at: [0, 0, 2], near: 0.1, far: 200 }
ambient: "#404040"
sun: { direction: [-45, -45, -30], shadows: false }
fog: { color: *air, start: 5, end: 40 }
materials:
  blade: { albedo: [0.35, 0.6, 0.1], double_sided: true, effects: [meadow_bend, matte] }
objects:
  - { shape: plane, size: [200, 200], segments: 1, material: { albedo: [0.05, 0.08, 0.02], effects: [matte] } }
  - shape: blade
    material: blade
    instances: { file: ../../shared/peers/assets/grass.json, columns: [x, z, yaw_radians, scale] }
