@include limn:targets/common/banner.txt

// One of each for each pass.
type ${name}_effect
    shaders as integer[]
    quads as integer[]
    images as integer[]
endtype

// picture and depth are the render images that you draw the scene to. folder$ is "" or ends in a slash.
function ${name}_load(effect ref as ${name}_effect, folder$, picture, depth)
    SetGenerateMipmaps(1)
    @insert passes
    ${name}_set(effect, "limn_screen_size", GetImageWidth(picture), GetImageHeight(picture), 0, 0)
endfunction

function ${name}_set(effect ref as ${name}_effect, name$, x#, y#, z#, w#)
    for i = 0 to effect.shaders.length
        SetShaderConstantByName(effect.shaders[i], name$, x#, y#, z#, w#)
    next i
endfunction

// target is a render image, or 0 for the screen.
function ${name}_draw(effect ref as ${name}_effect, target)
    for i = 0 to effect.quads.length
        image = effect.images[i]
        if image = 0 then image = target
        if image = 0
            SetRenderToScreen()
        else
            SetRenderToImage(image, 0)
        endif
        DrawObject(effect.quads[i])
    next i
endfunction
@if any.pass

// A pass has so many rows, or a width and a height, or the picture's size over a divisor.
function ${name}_add_image(effect ref as ${name}_effect, picture, rows, width, height, divisor)
    if width = 0
        share# = 1.0 / divisor
        if rows > 0 then share# = (1.0 * rows) / GetImageHeight(picture)
        width = Round(GetImageWidth(picture) * share#)
        height = Round(GetImageHeight(picture) * share#)
    endif
    if width < 1 then width = 1
    if height < 1 then height = 1
    effect.images.insert(CreateRenderImage(width, 2 * height, 0, 0))
endfunction
@end
