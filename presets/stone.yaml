# Weathered grey stone with a little moss. The material suits the shape `rock`.
materials:
  stone:
    albedo: "#8a867c"
    albedo_map: builtin:stone
    normal: builtin:stone_normal
    specular: 0.5
    effects:
      - layer: { amount: 0.5 }
objects:
  - { shape: rock, material: stone }
