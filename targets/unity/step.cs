new Step("${pass_sampler}", ${pass_extent}),
