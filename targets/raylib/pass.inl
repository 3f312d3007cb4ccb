limn_add_pass(&effect, folder, "${pass_stem}", "${pass_sampler}", ${pass_extent});
