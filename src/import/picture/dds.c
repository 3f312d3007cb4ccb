/* DDS pictures: BioWare's kind and the standard one. Only the largest mip is read. */
#include <math.h>
#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "import/import.h"

enum { BIOWARE_HEADER = 20, STANDARD_HEADER = 128, DX10_HEADER = 148 };
enum { HAS_LEVELS = 0x20000 };
enum { HAS_ALPHA = 0x1, HAS_FOURCC = 0x4, IS_LUMINANCE = 0x20000 };

typedef uint8_t tile[16][4];

typedef struct block_format {
    char fourcc[5];
    uint32_t dxgi; /* the first of its three codes in a DX10 header */
    size_t size;
    void (*decode)(const uint8_t *block, tile texels);
} block_format;

typedef struct layout {
    uint32_t width, height;
    uint32_t levels; /* of its mipmaps, if the header says */
    size_t start;
    bool bottom_first;
    const block_format *blocks; /* NULL for plain texels, which have the two fields below */
    size_t texel_size;
    uint32_t masks[4];
} layout;

/* The masked bits, stretched to fill a byte. */
static uint8_t extract(uint32_t bits, uint32_t mask) {
    return (uint8_t)(((uint64_t)(bits & mask) * 255 + mask / 2) / mask);
}

static void decode_colors(const uint8_t *block, bool may_have_holes, tile texels) {
    static const uint32_t masks[3] = {0xf800, 0x07e0, 0x001f};
    const uint32_t first = limn_u16_at(block), last = limn_u16_at(block + 2);
    const bool holes = may_have_holes && first <= last;
    uint8_t palette[4][4] = {{0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {0}};
    palette[3][3] = holes ? 0 : 255;
    for (int c = 0; c < 3; c++) {
        const int a = palette[0][c] = extract(first, masks[c]);
        const int b = palette[1][c] = extract(last, masks[c]);
        palette[2][c] = (uint8_t)(holes ? (a + b) / 2 : (2 * a + b + 1) / 3);
        palette[3][c] = (uint8_t)(holes ? 0 : (a + 2 * b + 1) / 3);
    }
    for (int i = 0; i < 16; i++)
        memcpy(texels[i], palette[block[4 + i / 4] >> (i % 4 * 2) & 3], 4);
}

static void decode_ramp(const uint8_t *block, int channel, tile texels) {
    const int a = block[0], b = block[1], steps = a > b ? 7 : 5;
    uint8_t palette[8] = {block[0], block[1], 0, 0, 0, 0, 0, 255};
    for (int i = 1; i < steps; i++)
        palette[i + 1] = (uint8_t)(((steps - i) * a + i * b + steps / 2) / steps);
    const uint64_t indices = limn_uint_at(block + 2, 6);
    for (int i = 0; i < 16; i++)
        texels[i][channel] = palette[indices >> (i * 3) & 7];
}

static void decode_dxt1(const uint8_t *block, tile texels) {
    decode_colors(block, true, texels);
}

/* Three channels have no alpha, so the colour that would be a hole is black. */
static void decode_bioware_rgb(const uint8_t *block, tile texels) {
    decode_dxt1(block, texels);
    for (int i = 0; i < 16; i++)
        texels[i][3] = 255;
}

static void decode_dxt3(const uint8_t *block, tile texels) {
    decode_colors(block + 8, false, texels);
    for (int i = 0; i < 16; i++)
        texels[i][3] = (uint8_t)((block[i / 2] >> (i % 2 * 4) & 15) * 17);
}

static void decode_dxt5(const uint8_t *block, tile texels) {
    decode_colors(block + 8, false, texels);
    decode_ramp(block, 3, texels);
}

static void decode_ati1(const uint8_t *block, tile texels) {
    memset(texels, 255, sizeof(tile));
    for (int c = 0; c < 3; c++)
        decode_ramp(block, c, texels);
}

/* Blue is rebuilt, so that the picture is an ordinary normal map. */
static void decode_ati2(const uint8_t *block, tile texels) {
    decode_ramp(block, 0, texels);
    decode_ramp(block + 8, 1, texels);
    for (int i = 0; i < 16; i++) {
        const float x = texels[i][0] / 127.5F - 1, y = texels[i][1] / 127.5F - 1;
        texels[i][2] = (uint8_t)(127.5F * sqrtf(fmaxf(1 - x * x - y * y, 0)) + 128);
        texels[i][3] = 255;
    }
}

static const block_format bioware_formats[] = {{"", 0, 8, decode_bioware_rgb},
                                               {"", 0, 16, decode_dxt5}};
static const block_format standard_formats[] = {
    {"DXT1", 70, 8, decode_dxt1},  {"DXT3", 73, 16, decode_dxt3}, {"DXT5", 76, 16, decode_dxt5},
    {"ATI1", 79, 8, decode_ati1},  {"BC4U", 79, 8, decode_ati1},  {"ATI2", 82, 16, decode_ati2},
    {"BC5U", 82, 16, decode_ati2},
};

static bool read_bioware_header(const uint8_t *bytes, size_t size, layout *out, limn_error *error) {
    if (size < BIOWARE_HEADER)
        return limn_fail(error, "the file ends inside its DDS header");
    const uint32_t channels = limn_u32_at(bytes + 8);
    if (channels != 3 && channels != 4)
        return limn_fail(error, "not a DDS file of either the standard or BioWare's kind");
    *out = (layout){.width = limn_u32_at(bytes),
                    .height = limn_u32_at(bytes + 4),
                    .start = BIOWARE_HEADER,
                    .bottom_first = true,
                    .blocks = &bioware_formats[channels - 3]};
    return true;
}

static bool read_masks(const uint8_t *bytes, layout *out, limn_error *error) {
    const uint32_t flags = limn_u32_at(bytes + 80), bits = limn_u32_at(bytes + 88);
    if (bits != 8 && bits != 16 && bits != 24 && bits != 32)
        return limn_fail(error, "a DDS of %u bits a texel is not supported", (unsigned)bits);
    out->texel_size = bits / 8;
    for (int c = 0; c < 3; c++)
        out->masks[c] = limn_u32_at(bytes + 92 + (flags & IS_LUMINANCE ? 0 : 4 * c));
    out->masks[3] = flags & HAS_ALPHA ? limn_u32_at(bytes + 104) : 0;
    return true;
}

static bool read_standard_header(const uint8_t *bytes, size_t size, layout *out,
                                 limn_error *error) {
    const bool dx10 = size >= STANDARD_HEADER && memcmp(bytes + 84, "DX10", 4) == 0;
    out->start = dx10 ? DX10_HEADER : STANDARD_HEADER;
    if (size < out->start)
        return limn_fail(error, "the file ends inside its DDS header");
    out->height = limn_u32_at(bytes + 12);
    out->width = limn_u32_at(bytes + 16);
    out->levels = limn_u32_at(bytes + 8) & HAS_LEVELS ? limn_u32_at(bytes + 28) : 1;
    if (!(limn_u32_at(bytes + 80) & HAS_FOURCC))
        return read_masks(bytes, out, error);
    for (size_t i = 0; i < LIMN_COUNT(standard_formats); i++) {
        out->blocks = &standard_formats[i];
        /* The third code of a one- or two-channel format is its signed form. */
        const uint32_t codes = out->blocks->dxgi < 79 ? 3 : 2;
        if (dx10 ? limn_u32_at(bytes + STANDARD_HEADER) - out->blocks->dxgi < codes
                 : memcmp(bytes + 84, out->blocks->fourcc, 4) == 0)
            return true;
    }
    return limn_fail(error, "this DDS compression is not supported; save it as DXT1, DXT3, DXT5, "
                            "ATI1 or ATI2");
}

static bool check_size(const layout *file, size_t size, limn_error *error) {
    if (file->width < 1 || file->height < 1 || file->width > LIMN_MAX_TEXTURE_SIZE ||
        file->height > LIMN_MAX_TEXTURE_SIZE)
        return limn_fail(error, "the picture is %ux%u; each side must be from 1 to %d",
                         (unsigned)file->width, (unsigned)file->height, LIMN_MAX_TEXTURE_SIZE);
    size_t needed = 0;
    for (uint32_t level = 0; (file->width | file->height) >> level; level++) {
        const size_t width = (size_t)limn_most((int)(file->width >> level), 1);
        const size_t height = (size_t)limn_most((int)(file->height >> level), 1);
        needed += file->blocks ? (width + 3) / 4 * ((height + 3) / 4) * file->blocks->size
                               : width * height * file->texel_size;
        if (level + 1 >= file->levels)
            break;
    }
    return size - file->start >= needed ||
           limn_fail(error, "the file is cut short: its picture needs %zu bytes, but has %zu",
                     needed, size - file->start);
}

static uint8_t *texel_at(const layout *file, limn_texture *texture, int x, int stored_row) {
    const size_t row = (size_t)(file->bottom_first ? texture->height - 1 - stored_row : stored_row);
    return (uint8_t *)texture->pixels + (row * (size_t)texture->width + (size_t)x) * 4;
}

static void decode_blocks(const layout *file, const uint8_t *next, limn_texture *texture) {
    const block_format *format = file->blocks;
    for (int y = 0; y < texture->height; y += 4) {
        for (int x = 0; x < texture->width; x += 4, next += format->size) {
            tile texels;
            format->decode(next, texels);
            const size_t columns = texture->width - x < 4 ? (size_t)(texture->width - x) : 4;
            for (int row = 0; row < 4 && y + row < texture->height; row++)
                memcpy(texel_at(file, texture, x, y + row), texels + row * 4, columns * 4);
        }
    }
}

static void decode_texels(const layout *file, const uint8_t *next, limn_texture *texture) {
    for (int y = 0; y < texture->height; y++) {
        for (int x = 0; x < texture->width; x++, next += file->texel_size) {
            const uint32_t bits = (uint32_t)limn_uint_at(next, file->texel_size);
            uint8_t *texel = texel_at(file, texture, x, y);
            for (int c = 0; c < 4; c++)
                texel[c] = file->masks[c] ? extract(bits, file->masks[c]) : c == 3 ? 255 : 0;
        }
    }
}

limn_texture *limn_decode_dds(const char *path, const uint8_t *bytes, size_t size,
                              limn_error *error) {
    layout file = {0};
    const bool standard = size >= 4 && memcmp(bytes, "DDS ", 4) == 0;
    if (!(standard ? read_standard_header : read_bioware_header)(bytes, size, &file, error) ||
        !check_size(&file, size, error)) {
        limn_error_locate(error, (limn_place){path, 0, 0});
        return NULL;
    }
    limn_texture *texture =
        limn_texture_create(path, (int)file.width, (int)file.height, LIMN_RGBA8, NULL, error);
    if (texture && file.blocks)
        decode_blocks(&file, bytes + file.start, texture);
    else if (texture)
        decode_texels(&file, bytes + file.start, texture);
    return texture;
}
