const data = {
  materials: {
    @insert resources
  },
  motion: /* glsl */ `
@insert motion
`,
  @include scene_data.json
};
