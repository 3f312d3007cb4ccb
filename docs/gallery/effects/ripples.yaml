wind: { gusts: [{ position: [0, 0, 0], start: 1, duration: 2, radius: 3 }] }
camera: { position: [0, 3, 2.5], fov: 35 }
objects:
  - shape: plane
    size: [9, 9]
    material:
      albedo: builtin:pebbles
      uv_scale: 2
      effects: [ripples]
