post: [outline, { vignette: { amount: 0.6 } }]
