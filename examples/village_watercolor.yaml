# The village, painted. Paper wants more light than a screen, so the sun is a little higher.
duration: 8
samples: 1 # the paint hides the steps in edges
sky: { clouds: 0.42, zenith: [0.05, 0.2, 0.62], brightness: 1.1 }
ambient: "#5c6c98"
exposure: 1.2
sun: { direction: [-0.2, -0.13, 1], color: "#ffa060", intensity: 1, shadow_distance: 45, shadow_size: 1024 }
fog: { start: 10, end: 48, height: 2.4, color: "#a8a0c8" }
caustics: { intensity: 3.5 }
post: [watercolor: { border: 0.03, simplify: 0.3, bleeding: 0.4, washes: 7, dilution: 0.35 }]
camera: { position: [-0.2, 2.5, 12.6], look_at: [0.7, 1.35, -4], fov: 46 }
wind: { direction: [1, 0, 0.2], speed: 1.4 }
objects:
  - preset: village.yaml
