/* A block of floats as their shortest texts. Sixteen-byte vectors multiply too little at once to beat one lane. */
#include "text/format/float_type.h"
#include "text/format/kernels.h"

enum { WIDTH = ELEM_BITS / 8 };

INLINE char *write_alone(char *out, const char *x, block_style style) {
    ELEM_NAME value;
    memcpy(&value, x, sizeof value);
    const size_t size = (PASTE(lane_format_, ELEM_NAME))(out, BLOCK_SLACK, value).size;
    change_point(out, size, style.point);
    out[size] = style.separator;
    return out + size + 1;
}

#if VECTOR_BYTES == 16
char *KERNEL(format_block)(char *out, const void *x, size_t count, block_style style) {
    for (size_t i = 0; i < count; i++) out = write_alone(out, (const char *)x + i * WIDTH, style);
    return out;
}
#else
#define WORD_BYTES VECTOR_BYTES
#include "text/format/layout.h"

enum { ALL_LANES = (1 << WORD_LANES) - 1 };

/* Each stage runs over several words before the next starts, which keeps the chains of dependent instructions short. */
enum { STAGE_WORDS = 8, STAGE_VALUES = STAGE_WORDS * WORD_LANES };

typedef struct {
    word index, offset;
    interval around;
    decimal d;
    word count; /* of digits that matter */
    layout l;
    suffix end; /* its size counts from the start of the text, and includes the separator */
    unsigned hard_lanes;
} work;

INLINE truth is_zero(word bits) { return equal(bits << (65 - ELEM_BITS), all(0)); }

INLINE void find_decimal(work *w, word bits) {
    truth is_hard;
    w->d = shortest(bits, w->index, w->around, &is_hard);
    w->hard_lanes = lanes_of(but_not(is_hard, is_zero(bits)));
}

INLINE void tidy_decimal(work *w, word bits) {
    const decimal d = drop_leading_zeros(w->d);
    const truth zero = is_zero(bits);
    w->d = (decimal){choose(zero, all(0), d.head), choose(zero, all(0), d.last), choose(zero, all(0), d.exponent)};
}

INLINE void lay_out(work *w, word bits, char separator) {
    const truth has_exponent = is_scientific(w->d);
    arrange(&w->l, bits, w->count, choose(has_exponent, all(0), w->d.exponent));
    w->end = (suffix){all((u8)separator), w->l.size + 1};
    if (!lanes_of(has_exponent)) return;
    const suffix exponent = exponent_suffix(w->d.exponent, separator);
    w->end = (suffix){choose(has_exponent, exponent.text, w->end.text),
                      choose(has_exponent, w->end.size + exponent.size, w->end.size)};
}

INLINE char *write_lane(char *out, const work *w, int lane, char point) {
    const size_t size = lane_at(&w->l.size, lane), total = lane_at(&w->end.size, lane);
    write_digits(out, &w->l, lane, point);
    put_word(out + size, lane_at(&w->end.text, lane), 8);
    return out + total;
}

OUT_OF_LINE char *write_some_hard(char *out, const work *w, const char *x, block_style style) {
    for (int lane = 0; lane < WORD_LANES; lane++)
        out = w->hard_lanes >> lane & 1 ? write_alone(out, x + lane * WIDTH, style)
                                        : write_lane(out, w, lane, style.point);
    return out;
}

/* Sparse data has long runs of these. */
INLINE char *write_zeros(char *out, size_t count, char separator) {
    for (size_t i = 0; i < count; i += 4)
        put_word(out + 2 * i, ('0' | (u64)(u8)separator << 8) * 0x0001000100010001, 8);
    return out + 2 * count;
}

INLINE word bits_at(const char *x, size_t i) { return widen(x + i * WORD_LANES * WIDTH, WIDTH, false); }

/* Whether all are +0, or whole numbers whose neighbours are floats too. Those read the same as integers. */
INLINE bool make_integers(word *integers, const char *x, size_t words) {
    NOT_UNROLLED for (size_t i = 0; i < words; i++) {
        const word bits = bits_at(x, i), significand = stored_bits(bits) | (u64)1 << STORED_BITS;
        const word fraction_bits = (FIELD_OF_UNITS - exponent_field(bits)) & TOP_FIELD;
        const word whole = significand >> (fraction_bits & 63);
        const truth is_whole = less(fraction_bits, all(64)) & equal(whole << (fraction_bits & 63), significand);
        if (lanes_of(is_whole | equal(bits, all(0))) != ALL_LANES) return false;
        integers[i] = choose(is_whole, choose(equal(bits >> (ELEM_BITS - 1), all(0)), whole, -whole), all(0));
    }
    return true;
}

INLINE char *write_stage(char *out, const char *x, size_t words, block_style style) {
    work stage[STAGE_WORDS];
    word together = all(0);
    NOT_UNROLLED for (size_t i = 0; i < words; i++) {
        together |= bits_at(x, i);
        stage[i].index = power_index(bits_at(x, i));
        stage[i].offset = stage[i].index * sizeof(power_of_ten);
    }
    if (lanes_of(equal(together, all(0))) == ALL_LANES) return write_zeros(out, words * WORD_LANES, style.separator);
    word integers[STAGE_WORDS];
    if (make_integers(integers, x, words))
        return PASTE(lane_format_block_u64_, ISA_NAME)(out, integers, words * WORD_LANES,
                                                       (block_style){8, true, style.separator, '.'});

    NOT_UNROLLED for (size_t i = 0; i < words; i++) stage[i].around =
        scaled_interval(bits_at(x, i), stage[i].index, load_powers(&stage[i].offset));
    NOT_UNROLLED for (size_t i = 0; i < words; i++) find_decimal(&stage[i], bits_at(x, i));
    NOT_UNROLLED for (size_t i = 0; i < words; i++) tidy_decimal(&stage[i], bits_at(x, i));
    NOT_UNROLLED for (size_t i = 0; i < words; i++) stage[i].count = spell(&stage[i].l, stage[i].d);
    NOT_UNROLLED for (size_t i = 0; i < words; i++) lay_out(&stage[i], bits_at(x, i), style.separator);
    NOT_UNROLLED for (size_t i = 0; i < words; i++) {
        if (UNLIKELY(stage[i].hard_lanes)) {
            out = write_some_hard(out, &stage[i], x + i * WORD_LANES * WIDTH, style);
            continue;
        }
        UNROLLED for (int lane = 0; lane < WORD_LANES; lane++) out = write_lane(out, &stage[i], lane, style.point);
    }
    return out;
}

char *KERNEL(format_block)(char *out, const void *x, size_t count, block_style style) {
    for (size_t done = 0; done < count; done += STAGE_VALUES) {
        const size_t now = count - done < STAGE_VALUES ? count - done : STAGE_VALUES;
        out = write_stage(out, (const char *)x + done * WIDTH, now / WORD_LANES, style);
    }
    return out;
}
#endif
