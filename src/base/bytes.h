/* Little-endian numbers in files. The caller has checked that the bytes are there. */
#ifndef LIMN_BASE_BYTES_H
#define LIMN_BASE_BYTES_H

#include <limn/base.h>
#include <string.h>

typedef struct limn_bytes {
    const uint8_t *at;
    size_t size;
} limn_bytes;

/* Whether `count` items of `size` bytes, from `offset` on, lie within the bytes. */
static inline bool limn_bytes_hold(limn_bytes bytes, size_t offset, size_t count, size_t size) {
    return offset <= bytes.size && (size == 0 || count <= (bytes.size - offset) / size);
}

static inline limn_bytes limn_bytes_from(limn_bytes bytes, size_t offset) {
    return (limn_bytes){bytes.at + offset, bytes.size - offset};
}

static inline int limn_least(int a, int b) {
    return a < b ? a : b;
}

static inline int limn_most(int a, int b) {
    return a > b ? a : b;
}

/* Each limn_take moves the cursor past what it reads. */
static inline uint32_t limn_take_u16(const uint8_t **cursor) {
    const uint8_t *at = *cursor;
    *cursor += 2;
    return at[0] | (uint32_t)at[1] << 8;
}

static inline uint32_t limn_take_u32(const uint8_t **cursor) {
    const uint32_t low = limn_take_u16(cursor);
    return low | limn_take_u16(cursor) << 16;
}

static inline uint32_t limn_u16_at(const uint8_t *at) {
    return limn_take_u16(&at);
}

static inline uint32_t limn_u32_at(const uint8_t *at) {
    return limn_take_u32(&at);
}

/* A number of up to eight bytes. */
static inline uint64_t limn_uint_at(const uint8_t *at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)at[i] << (8 * i);
    return value;
}

static inline int32_t limn_take_i32(const uint8_t **cursor) {
    return (int32_t)limn_take_u32(cursor);
}

static inline float limn_take_f32(const uint8_t **cursor) {
    const uint32_t bits = limn_take_u32(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
