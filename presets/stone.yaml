# Weathered grey stone with a little moss. The material suits the shape `rock`.
materials:
  stone:
    albedo: "#8e8a80"
    normal: builtin:noise_normal
    normal_strength: 0.6
    specular: 0.5
    effects:
      - layer: { map: "builtin:noise", mode: detail, scale: 2, amount: 0.3 }
      - layer: { amount: 0.6 }
objects:
  - { shape: rock, material: stone }
