materials:
  burn: { effects: [{ dissolve: { progress: 0.5 } }] }
  lacquer: { albedo: "#c0c0c0", specular: 3, roughness: 0.3 }
  plain: { albedo: "#ffffff" }
  pond: { preset: lake }
