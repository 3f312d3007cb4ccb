post: [bloom, { adjust: { hue: 40 } }, { vignette: { amount: 0.6 } }, blur, { posterize: { levels: 40 } }]
