background: "#303844"
camera: { position: [0, 1.6, 2.8] }
objects:
  - shape: plane
    size: [3, 2]
    segments: 96
    material:
      albedo: "#c09060"
      effects: [displace: { height: 0.5, scroll: [0.5, 0] }]
