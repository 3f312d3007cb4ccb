@include limn:targets/common/banner.txt

// Puts the material on an object, and returns its shader. folder$ is "" or ends in a slash.
function ${name}_apply(object, folder$)
    shader = LoadShader(folder$ + "${name}.vs", folder$ + "${name}.ps")
    SetObjectShader(object, shader)
    @if blend.add
    SetObjectTransparency(object, 2)
    @elif blended
    SetObjectTransparency(object, 1)
    @end
    @if double_sided
    SetObjectCullMode(object, 0)
    @end
    SetGenerateMipmaps(1)
    @insert settings
endfunction shader
