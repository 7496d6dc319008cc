#include "gb_planes.h"

#include <string.h>

#include "processor.h"

enum { FRACTION_BITS = 14 };

// A matrix in fixed point, for one depth.
typedef struct {
    int32_t luma, red_from_v, green_from_u, green_from_v, blue_from_u;
    int32_t black, neutral, white;
    int dropped_bits;
    bool repeats_chroma;
} gains;

static int32_t fixed(double value, int bits) {
    return (int32_t)(value * (1 << bits) + 0.5) << (FRACTION_BITS - bits);
}

// Narrow range runs from 16 to 235 for luma and to 240 for chroma, shifted left for deeper samples.
static gains gains_for(gb_matrix matrix, int stored_bits) {
    int bits = matrix.is_coarse ? 8 : stored_bits;
    int precision = matrix.is_coarse && matrix.is_full_range ? 8 : FRACTION_BITS;
    int white = (1 << bits) - 1, unit = 1 << (bits - 8);
    double luma_scale = matrix.is_full_range ? 1 : (double)white / (219 * unit);
    double chroma_scale = matrix.is_full_range ? 1 : (double)white / (224 * unit);
    double green_share = 1 - matrix.red_share - matrix.blue_share;
    double red = 2 * (1 - matrix.red_share) * chroma_scale, blue = 2 * (1 - matrix.blue_share) * chroma_scale;
    return (gains){
        .luma = fixed(luma_scale, precision),
        .red_from_v = fixed(red, precision),
        .green_from_u = fixed(blue * matrix.blue_share / green_share, precision),
        .green_from_v = fixed(red * matrix.red_share / green_share, precision),
        .blue_from_u = fixed(blue, precision),
        .black = matrix.is_full_range ? 0 : 16 * unit,
        .neutral = 128 * unit,
        .white = white,
        .dropped_bits = stored_bits - bits,
        .repeats_chroma = matrix.is_coarse,
    };
}

// These helpers compile without branches, which pixels at random positions would mispredict.
GB_INLINE int32_t clamped(int32_t value, int32_t highest) {
    value = value < 0 ? 0 : value;
    return value > highest ? highest : value;
}

GB_INLINE int32_t sample_at(const uint8_t *row, int x, bool is_deep) {
    return is_deep ? ((const uint16_t *)(const void *)row)[x] : row[x];
}

GB_INLINE const uint8_t *row_of(const gb_planes *planes, int plane, int y) {
    return planes->samples[plane] + (int64_t)y * planes->strides[plane];
}

// The index of the second nearest chroma sample, for a position along an axis of `count` pixels.
GB_INLINE int neighbor(int place, int count, int shift) {
    return clamped(place + shift * (2 * (place & 1) - 1), count - 1) >> shift;
}

// Interpolates as libwebp does: 3 parts of the nearest sample to 1 of the next, in each direction.
GB_INLINE int32_t chroma_at(const gb_planes *planes, int plane, gains by, int x, int y, bool is_deep) {
    if (!planes->samples[plane]) return by.neutral << by.dropped_bits;
    const uint8_t *near = row_of(planes, plane, y >> planes->chroma_shift_y);
    if (by.repeats_chroma) return sample_at(near, x >> planes->chroma_shift_x, is_deep);
    const uint8_t *far = row_of(planes, plane, neighbor(y, planes->height, planes->chroma_shift_y));
    int own = x >> planes->chroma_shift_x, other = neighbor(x, planes->width, planes->chroma_shift_x);
    int32_t near_sum = 3 * sample_at(near, own, is_deep) + sample_at(near, other, is_deep);
    int32_t far_sum = 3 * sample_at(far, own, is_deep) + sample_at(far, other, is_deep);
    return (3 * near_sum + far_sum + 8) >> 4;
}

GB_INLINE void store(void *output, int index, int32_t value, int32_t white, bool is_deep) {
    int32_t level = clamped(value >> FRACTION_BITS, white);
    if (is_deep && white > 255)
        ((uint16_t *)output)[index] = (uint16_t)level;
    else
        ((uint8_t *)output)[index] = (uint8_t)level;
}

// Samples may hold more bits than their depth, in a damaged file, so they are clamped before they multiply.
GB_INLINE void paint(void *output, int first, gains by, int32_t y, int32_t u, int32_t v, bool is_deep) {
    if (is_deep) y >>= by.dropped_bits, u >>= by.dropped_bits, v >>= by.dropped_bits;
    if (is_deep) y = clamped(y, by.white), u = clamped(u, by.white), v = clamped(v, by.white);
    int32_t luma = by.luma * (y - by.black) + (1 << (FRACTION_BITS - 1));
    u -= by.neutral, v -= by.neutral;
    store(output, first, luma + by.red_from_v * v, by.white, is_deep);
    store(output, first + 1, luma - by.green_from_u * u - by.green_from_v * v, by.white, is_deep);
    store(output, first + 2, luma + by.blue_from_u * u, by.white, is_deep);
}

// Converts the pixel at (x, y) to RGB, and writes it as pixel `index` of `output`.
GB_INLINE void paint_from(const gb_planes *planes, gains by, int x, int y, void *output, int index,
                          bool is_deep) {
    int32_t u = chroma_at(planes, 1, by, x, y, is_deep);
    int32_t v = chroma_at(planes, 2, by, x, y, is_deep);
    paint(output, 3 * index, by, sample_at(row_of(planes, 0, y), x, is_deep), u, v, is_deep);
}

GB_INLINE void draw(const gb_planes planes, gains by, gb_squares squares, uint64_t random, void *output,
                    bool is_deep) {
    uint64_t height = (uint64_t)(squares.bottom - squares.top);
    for (int left = squares.left, index = 0; left < squares.right; left += squares.side, index++) {
        uint64_t width =
            (uint64_t)(squares.right - left < squares.side ? squares.right - left : squares.side);
        // Knuth's linear congruential generator, of which only the high bits are good.
        random = random * 6364136223846793005u + 1442695040888963407u;
        int x = left + (int)((random >> 48) * width >> 16);
        int y = squares.top + (int)((random >> 32 & 0xffff) * height >> 16);
        paint_from(&planes, by, x, y, output, index, is_deep);
    }
}

void gb_draw_pixels(const gb_planes *planes, gb_matrix matrix, gb_squares squares, uint64_t seed,
                    void *output) {
    // Nearby seeds would start the generator on related paths, so they are scattered first.
    uint64_t random = (seed + 1) * 0x9e3779b97f4a7c15u;
    random = (random ^ random >> 31) * 0xbf58476d1ce4e5b9u;
    gains by = gains_for(matrix, planes->bits);
    if (planes->bits > 8)
        draw(*planes, by, squares, random, output, true);
    else
        draw(*planes, by, squares, random, output, false);
}

void gb_pick_pixels(const gb_planes *planes, gb_matrix matrix, const gb_point *points, size_t count,
                    void *output) {
    gains by = gains_for(matrix, planes->bits);
    for (size_t i = 0; i < count; i++)
        paint_from(planes, by, points[i].x, points[i].y, output, (int)i, planes->bits > 8);
}

// libwebp has the same gains, but cuts each product to 6 bits of fraction before it adds them.
static int32_t webp_product(int32_t gain, int32_t sample) {
    enum { CUT_BITS = FRACTION_BITS - 6 };
    return gain * sample >> CUT_BITS << CUT_BITS;
}

void gb_pick_webp_pixels(const gb_planes *planes, gb_matrix matrix, const gb_point *points, size_t count,
                         void *output) {
    // libwebp's offsets for black, neutral chroma and rounding, in 64ths of a level.
    enum { SIXTY_FOURTH = 1 << (FRACTION_BITS - 6), RED = -14234, GREEN = 8708, BLUE = -17685 };
    gains by = gains_for(matrix, 8);
    for (int index = 0; index < (int)count; index++) {
        int x = points[index].x, y = points[index].y;
        int32_t u = chroma_at(planes, 1, by, x, y, false);
        int32_t v = chroma_at(planes, 2, by, x, y, false);
        int32_t luma = webp_product(by.luma, row_of(planes, 0, y)[x]);
        int32_t red = luma + webp_product(by.red_from_v, v);
        int32_t green = luma - webp_product(by.green_from_u, u) - webp_product(by.green_from_v, v);
        int32_t blue = luma + webp_product(by.blue_from_u, u);
        store(output, 3 * index, red + RED * SIXTY_FOURTH, by.white, false);
        store(output, 3 * index + 1, green + GREEN * SIXTY_FOURTH, by.white, false);
        store(output, 3 * index + 2, blue + BLUE * SIXTY_FOURTH, by.white, false);
    }
}

GB_INLINE void convert(const gb_planes planes, const uint8_t *alphas, gains by, int y, int left, int right,
                       void *restrict output, bool is_deep) {
    const uint8_t *lumas = row_of(&planes, 0, y);
    for (int x = left, first = 0; x < right; x++, first += alphas ? 4 : 3) {
        int32_t u = chroma_at(&planes, 1, by, x, y, is_deep);
        int32_t v = chroma_at(&planes, 2, by, x, y, is_deep);
        paint(output, first, by, sample_at(lumas, x, is_deep), u, v, is_deep);
        if (alphas)
            store(output, first + 3, sample_at(alphas, x, is_deep) >> by.dropped_bits << FRACTION_BITS,
                  by.white, is_deep);
    }
}

enum { PIECE = 256 };

// Upsamples the chroma of `count` pixels of an 8-bit row, as `chroma_at` does. `left` must be even.
GB_INLINE void spread_chroma(const gb_planes *planes, int plane, bool repeats, int y, int left, int count,
                             uint8_t *restrict output) {
    const uint8_t *near = row_of(planes, plane, y >> planes->chroma_shift_y);
    if (!planes->chroma_shift_x) return (void)memcpy(output, near + left, (size_t)count);
    int first = left / 2, pairs = (count + 1) / 2;
    if (repeats) {
        for (int pair = 0; pair < pairs; pair++) output[2 * pair] = output[2 * pair + 1] = near[first + pair];
        return;
    }
    const uint8_t *far = row_of(planes, plane, neighbor(y, planes->height, planes->chroma_shift_y));
    int before = clamped(first - 1, first), after = clamped(first + pairs, (planes->width - 1) / 2);
    uint16_t columns[PIECE / 2 + 2];
    columns[0] = 3 * near[before] + far[before];
    for (int pair = 0; pair < pairs; pair++) columns[pair + 1] = 3 * near[first + pair] + far[first + pair];
    columns[pairs + 1] = 3 * near[after] + far[after];
    for (int pair = 0; pair < pairs; pair++) {
        output[2 * pair] = (uint8_t)((uint16_t)(3 * columns[pair + 1] + columns[pair] + 8) >> 4);
        output[2 * pair + 1] = (uint8_t)((uint16_t)(3 * columns[pair + 1] + columns[pair + 2] + 8) >> 4);
    }
}

// The commonest kind of row, in loops that the compiler turns into vector code.
GB_EXTENDED static void convert_opaque(const gb_planes *planes, gains by, int y, int left, int right,
                                       uint8_t *restrict output) {
    uint8_t u[PIECE], v[PIECE];
    for (; left < right; left += PIECE, output += 3 * PIECE) {
        int size = right - left < PIECE ? right - left : PIECE;
        spread_chroma(planes, 1, by.repeats_chroma, y, left, size, u);
        spread_chroma(planes, 2, by.repeats_chroma, y, left, size, v);
        const uint8_t *lumas = row_of(planes, 0, y) + left;
        for (int x = 0; x < size; x++) paint(output, 3 * x, by, lumas[x], u[x], v[x], false);
    }
}

void gb_convert_row(const gb_planes *planes, const gb_planes *alpha, gb_matrix matrix, int y, int left,
                    int right, void *output) {
    gains by = gains_for(matrix, planes->bits);
    if (planes->samples[1] && left % 2 == 0 && !alpha && planes->bits == 8 && gb_has_extensions())
        return convert_opaque(planes, by, y, left, right, output);
    const uint8_t *alphas = alpha ? row_of(alpha, 0, y) : NULL;
    if (planes->bits > 8)
        convert(*planes, alphas, by, y, left, right, output, true);
    else
        convert(*planes, alphas, by, y, left, right, output, false);
}

// An HEVC slice holds whole blocks of at least this size. A probe is at a block's center, beyond the reach of
// the filters at its edges.
enum { PROBE_SPACING = 16 };

static uint8_t *probe(const gb_planes *planes, int plane, int x, int y) {
    if (plane > 0) x >>= planes->chroma_shift_x, y >>= planes->chroma_shift_y;
    return (uint8_t *)row_of(planes, plane, y) + x * (planes->bits > 8 ? 2 : 1);
}

bool gb_planes_have_hole(const gb_planes *planes) {
    if (!planes->samples[1]) return false;
    for (int y = PROBE_SPACING / 2; y < planes->height; y += PROBE_SPACING) {
        for (int x = PROBE_SPACING / 2; x < planes->width; x += PROBE_SPACING) {
            int32_t any = 0;
            for (int plane = 0; plane < 3; plane++)
                any |= sample_at(probe(planes, plane, x, y), 0, planes->bits > 8);
            if (!any) return true;
        }
    }
    return false;
}

void gb_clear_probes(const gb_planes *planes) {
    size_t sample_size = planes->bits > 8 ? 2 : 1;
    for (int y = 0; !planes->samples[1] && y < planes->height; y++)
        memset(probe(planes, 0, 0, y), 0, (size_t)planes->width * sample_size);
    for (int y = PROBE_SPACING / 2; planes->samples[1] && y < planes->height; y += PROBE_SPACING)
        for (int x = PROBE_SPACING / 2; x < planes->width; x += PROBE_SPACING)
            for (int plane = 0; plane < 3; plane++) memset(probe(planes, plane, x, y), 0, sample_size);
}
