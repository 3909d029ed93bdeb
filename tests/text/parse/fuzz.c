/* A libFuzzer target. Three bytes choose the reading and the room, and the rest are the text. */
#include "judge.h"

#include <lane/isa.h>

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

int LLVMFuzzerTestOneInput(const u8 *data, size_t size) {
    if (size < 3) return 0;
    const reading r = reading_from(data[0] | data[1] << 8);
    const size_t room = data[2], length = size - 3;
    const char *text = (const char *)data + 3;
    judge_number(r, text, length);
    for (int isa = 0; isa < LANE_ISA_COUNT; isa++) {
        if ((int)lane_isa_restrict(1u << isa) != isa) continue;
        judge_column(r, room < 32 ? room : length, text, length);
        judge_pieces(r, 8 + room, 1 + room, text, length);
    }
    return 0;
}
