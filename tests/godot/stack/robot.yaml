size: [128, 128]
samples: 1
background: "#202020"
camera: { position: [0, 0.9, 4], look_at: [0, 0.9, 0], fov: 30 }
objects:
  - model: robot.glb
    animation: none
    materials:
      robot:
        unlit: true
        effects: [paint: { tint: "#ffcc99" }, dissolve: { progress: 0.1 }, contour: { color: "#ffff00" }]
