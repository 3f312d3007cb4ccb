#include "compose/declared.h"

#include <string.h>

#include "compose/composer.h"

/* Each list has a space before and after every name. */
static const char flags[] =
    /* Set by the composer, besides the families in limn_is_flag. */
    " derives_normal follows_normal maps_normal repaints sprite has.vertex_gust has.pixel_gust"
    /* A material's look. */
    " lit blended blend.opaque blend.cutout blend.alpha blend.add double_sided billboard upright"
    " liquid casts_shadows engine_fog"
    /* What a mesh and its instances supply. */
    " mesh.colors mesh.uvs1 mesh.skinned mesh.flow mesh.flex mesh.water_levels tinted own_values"
    " particles particles.in_shader"
    /* The renderer's device. */
    " es gathers relays branchless patches"
    /* The renderer's passes. */
    " shadow_pass depth_only cut_already invariant smooth_cutout writes_depth trims sky host"
    " capture reaches_horizon furthest surfaces after_a_stage last veil"
    " crosses_glass depth_copy"
    /* The renderer's target. */
    " multisampled reads_samples encode dithers gradients inset opaque_picture scene_is_encoded "
    "scene_is_linear "
    "visibility"
    " sees_behind alpha.straight alpha.black tonemap.none tonemap.neutral tonemap.aces"
    /* The renderer's scene. */
    " sun shadows environment gusts water.map water.volumes"
    " lights.1 lights.2 lights.3 lights.4 lights.clustered lights.vertex"
    /* What the renderer's templates need of one another. */
    " pixel.to_eye pixel.vertex_light pixel.water_level rays shows_nothing_through"
    /* Export targets, and their ways. */
    " godot3 godot4 three glsl raylib unity agk nwn kit sm nm has_rows"
    " one_file in_and_out decodes wraps snaps passes_screen linear_screen own_scene_depth"
    " own_reads packs_passes in_light passes_depth turns_wind"
    /* A stack on a three.js material, the maps of the game's that it reads, and the package. */
    " hosted game.albedo game.alpha game.normal game.roughness game.metallic game.emission as_data"
    /* What is being exported. */
    " picture shell any.pass any.camera any.depth has_floats has_pictures"
    " flat hull has_hull has_hulls has_own_values in_scene shows_object has_emitters trails"
    " has_script measures plays_once"
    /* A stack of the Godot add-on, and what it carries over from the game's own material. */
    " stack stack.control stack.unshaded stack.cull_front stack.depth_always stack.depth_never"
    " stack.ao stack.rim stack.clearcoat stack.backlight stack.subsurface"
    " stack.anisotropy stack.height stack.refraction"
    " has_height height.moves height.reads"
    /* What the exports' templates need of one another, and what an engine loses. */
    " grows own_light reads_depth shaded flex_in_uv1 blends_as_light loses_sheen sun_only"
    " uses.camera uses.seconds uses.screen_size uses.ortho"
    /* The variables of an export's main functions that are not standard names. */
    " vertex.seconds vertex.view_from_world vertex.clip_from_view vertex.gamma_space"
    " vertex.depth_range"
    " pixel.seconds pixel.view_from_world pixel.clip_from_view pixel.gamma_space pixel.depth_range"
    /* The vertex template that the renderer and the exports share. */
    " renderer probes welds shifts squares_tangents has_flex uses.normal uses.tangent uses.mesh_box"
    /* The templates' own functions. */
    " calls.limn_linear calls.limn_srgb calls.limn_ray calls.limn_cell_place"
    " calls.limn_turned_slope calls.limn_sprite_cell"
    /* The uniforms of export/inputs.c. */
    " input.time input.screen_size input.wind_direction input.wind_speed input.gusts input.player"
    " input.sun_direction input.sun_color input.ambient_color input.fog_reach input.water_level"
    " input.sky_above input.sky_level input.sky_below input.sky_light input.reduce_flashing"
    " input.old_wind input.old_wind_share"
    " input.mesh_size input.mesh_sides input.mesh_slopes input.mesh_flow input.seed"
    " input.sprite_height input.pixel_art input.pixels_per_metre"
    " input.scene_texture input.has_scene_texture input.depth_texture ";

static const char parts[] =
    /* The composer's, which compose.h describes. */
    " uniforms varyings varying_writes varying_reads relay_outputs relay_writes relay_inputs"
    " vertex_functions vertex_locals vertex_gust_calls vertex_calls pixel_functions pixel_locals"
    " pixel_gust_calls surface_calls light_calls shade_calls veil_calls picture_calls albedo_size"
    " base_calls"
    /* The renderer's. */
    " own_count"
    /* An exported material's or screen effect's. */
    " name effects clock_period parameters values value_names textures bindings settings resources"
    " light_function properties references guid material_guid feature_guid"
    " hull_name hull_names last_hull_name hull_number hull_guid last_hull_guid"
    " own_names render_modes passes steps pass_stem pass_comma pass_sampler pass_size pass_extent"
    " height height_setup height_steps"
    /* An exported scene's. */
    " scene_name meshes objects lights stage motion rows animations ";

static bool is_listed(const char *list, const char *name, size_t length) {
    char spaced[LIMN_LONGEST_FLAG + 3] = " ";
    memcpy(spaced + 1, name, length);
    spaced[length + 1] = ' ';
    return strstr(list, spaced) != NULL;
}

static bool is_stage(const char *name) {
    for (int stage = 0; stage < LIMN_STAGE_COUNT; stage++)
        if (strcmp(limn_stage_name((limn_stage)stage), name) == 0)
            return true;
    return false;
}

bool limn_is_flag(const char *name, size_t length) {
    if (length > LIMN_LONGEST_FLAG)
        return false;
    if (is_listed(flags, name, length))
        return true;
    char family[LIMN_LONGEST_FLAG + 1] = "";
    memcpy(family, name, length);
    char *member = strchr(family, '.');
    if (!member)
        return false;
    *member++ = '\0';
    if (strcmp(family, "has") == 0)
        return is_stage(member);
    if (strcmp(family, "calls") == 0)
        return limn_find_builtin(member) != NULL;
    return is_listed(" vertex pixel writes own ", family, strlen(family)) &&
           limn_find_name(member) >= 0;
}

static void refuse(limn_maker *make, limn_place place, const char *kind, const char *name,
                   size_t length) {
    limn_refuse(make, place, "unknown %s '%.*s': if it is new, add it to src/compose/declared.c",
                kind, (int)length, name);
}

void limn_check_flag(limn_maker *make, limn_place place, const char *name, size_t length) {
    if (!limn_is_flag(name, length))
        refuse(make, place, "flag", name, length);
}

void limn_check_part(limn_maker *make, limn_place place, const char *name, size_t length) {
    if (length > LIMN_LONGEST_FLAG || !is_listed(parts, name, length))
        refuse(make, place, "part", name, length);
}
