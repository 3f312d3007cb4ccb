materials:
  swell: { effects: [{ waves: { height: 1.3, wavelength: 14, steepness: 0.85 } }, gauge] }
objects:
  - { shape: plane, size: [24, 24], segments: 128, material: swell }
wind: { direction: [0.6, 0, 1], speed: 8 }
