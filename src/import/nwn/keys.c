/* The keys of TXI and MTR files. Others are skipped, and with them the rows of a TXI's lists. */
#include "import/nwn/assets.h"

#define TXI(member) offsetof(limn_nwn_txi, member)
static const limn_nwn_field txi_fields[] = {
    {"proceduretype", TXI(procedure), 0},
    {"blending", TXI(blending), 0},
    {"envmaptexture", TXI(environment), 0},
    {"bumpyshinytexture", TXI(shiny_environment), 0},
    {"numx", TXI(columns), 1},
    {"numy", TXI(rows), 1},
    {"fps", TXI(fps), 1},
    {"speed", TXI(speed), 1},
    {"distortionamplitude", TXI(amplitude), 1},
    {"arturowidth", TXI(arturo_width), 1},
    {"waterwidth", TXI(water_width), 1},
    {"decal", TXI(decal), 1},
    {"clamp", TXI(clamp), 1},
    {"mipmap", TXI(mipmap), 1},
    {"filter", TXI(filter), 1},
    {0},
};

#define MTR(member) offsetof(limn_nwn_mtr, member)
#define SLOT(index)                                                                                \
    { "texture" #index, MTR(textures[index]), 0 }
static const limn_nwn_field mtr_fields[] = {
    SLOT(0),
    SLOT(1),
    SLOT(2),
    SLOT(3),
    SLOT(4),
    SLOT(5),
    SLOT(6),
    SLOT(7),
    SLOT(8),
    SLOT(9),
    SLOT(10),
    SLOT(11),
    SLOT(12),
    SLOT(13),
    SLOT(14),
    SLOT(15),
    {"bitmap", MTR(textures[0]), 0},
    {"renderhint", MTR(render_hint), 0},
    {"customshadervs", MTR(shaders[0]), 0},
    {"customshaderfs", MTR(shaders[1]), 0},
    {"customshadergs", MTR(shaders[2]), 0},
    {"transparency", MTR(transparency), 1},
    {"twosided", MTR(two_sided), 1},
    {0},
};

/* The NAME of "parameter TYPE NAME VALUES". */
static const limn_nwn_field mtr_parameters[] = {
    {"specularity", MTR(specularity), 1},
    {"roughness", MTR(roughness), 1},
    {"metallicness", MTR(metallicness), 1},
    {"customspecularcolor", MTR(specular_color), 3},
    {0},
};

bool limn_nwn_parse_txi(limn_nwn_lines *lines, limn_nwn_txi *txi) {
    for (; lines->count; limn_nwn_advance(lines)) {
        if (lines->count == 1 && limn_nwn_key_is(lines, "decal"))
            txi->decal = 1;
        else if (lines->count > 1 && !limn_nwn_store(lines, 0, txi_fields, txi))
            return false;
    }
    return true;
}

bool limn_nwn_parse_mtr(limn_nwn_lines *lines, limn_nwn_mtr *mtr) {
    for (; lines->count; limn_nwn_advance(lines)) {
        const bool parameter = limn_nwn_key_is(lines, "parameter");
        if (!limn_nwn_store(lines, parameter ? 2 : 0, parameter ? mtr_parameters : mtr_fields, mtr))
            return false;
    }
    return true;
}
