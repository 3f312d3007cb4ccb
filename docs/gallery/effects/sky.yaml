sky: { clouds: { 0: 0.25, 1: 0.6, 2: 0.25 } }
sun: { direction: [-0.3, -0.15, 1] }
camera: { position: [0, 1, 0], look_at: [0, 2.4, -4] }
objects: [{ shape: plane, size: [900, 900], material: { albedo: "#485038" } }]
