background: "#b8d0e0"
wind: { direction: [1, 0, 0], speed: 6 }
camera: { position: [0, 0.6, 2], look_at: [0, 0.55, 0] }
objects:
  - shape: tuft
    height: 1.2
    width: 0.08
    count: 16
    instances: [[-0.7, 0, 0], [0, 0, 0], [0.7, 0, 0]]
    material: { albedo: "#70a040", double_sided: true, effects: [sway] }
