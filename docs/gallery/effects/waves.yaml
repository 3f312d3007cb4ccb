background: "#303844"
camera: { position: [0, 2, 4.2] }
objects:
  - shape: plane
    size: [5, 3]
    segments: 96
    material:
      albedo: "#3070a0"
      roughness: 0.3
      effects: [waves: { height: 0.35, wavelength: 3 }]
