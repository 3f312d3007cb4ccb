
@if has.pass
${name}_add_image(effect, picture, ${pass_extent})
@else
effect.images.insert(0)
@end
shader = LoadFullScreenShader(folder$ + "${pass_stem}.ps")
object = CreateObjectQuad()
SetObjectShader(object, shader)
effect.shaders.insert(shader)
effect.quads.insert(object)
@insert settings
@if has.pass
${pass_sampler} = effect.images[effect.images.length]
@end
