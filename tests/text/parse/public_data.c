/* Every line of Nigel Tao's parse-number-fxx-test-data that lies in ../shared/data/numbers. A line is the bits of a
 * half, a float and a double in hex, then the text. */
#define _FILE_OFFSET_BITS 64 /* or readdir fails in a 32-bit program under qemu-user */
#include "tests.h"
#include "types.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "../shared/data/numbers"

enum { SINGLE_COLUMN = 5, DOUBLE_COLUMN = 14, TEXT_COLUMN = 31, MOST_LINES = 1 << 12 };

typedef struct {
    size_t count, size;
    u64 wanted[MOST_LINES];
    char text[ROOM_BYTES];
} batch;

static void check_in_bulk(reading r, batch *lines, const char *path) {
    void *values = guarded(1, BEFORE_GUARD, lines->count * width_of(r.type));
    const char *text = guarded_copy(0, BEFORE_GUARD, lines->text, lines->size);
    const lane_batch got = parse_many(r, values, lines->count, text, lines->size);
    CHECK(got.count == lines->count && got.size == lines->size);
    for (size_t i = 0; i < got.count; i++)
        if (bits_at(values, i, r.type) != lines->wanted[i])
            fail("%s: %s %llX in bulk", path, name_of(r.type), (unsigned long long)lines->wanted[i]);
    lines->count = lines->size = 0;
}

static size_t check_file(reading r, const char *path) {
    static batch lines;
    FILE *file = fopen(path, "r");
    CHECK(file);
    static char line[1 << 16];
    size_t total = 0;
    for (; fgets(line, sizeof line, file) && strlen(line) > TEXT_COLUMN; total++) {
        const u64 wanted = strtoull(line + (r.type == F32 ? SINGLE_COLUMN : DOUBLE_COLUMN), NULL, 16);
        const size_t size = strcspn(line + TEXT_COLUMN, "\n");
        u64 value;
        const lane_text got = parse_one(r, &value, guarded_copy(0, BEFORE_GUARD, line + TEXT_COLUMN, size), size);
        if (got.size != size || bits_at(&value, 0, r.type) != wanted) fail("%s as %s: %s", path, name_of(r.type), line);

        CHECK(lines.size + size + 1 < sizeof lines.text);
        lines.size += (size_t)sprintf(lines.text + lines.size, "%s", line + TEXT_COLUMN);
        lines.wanted[lines.count++] = wanted;
        if (lines.count == MOST_LINES) check_in_bulk(r, &lines, path);
    }
    check_in_bulk(r, &lines, path);
    CHECK(feof(file) && total > 0);
    fclose(file);
    return total;
}

void test_public_data(void) {
    DIR *folder = opendir(FOLDER);
    if (!folder) skip("there is no " FOLDER);
    size_t lines = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char path[sizeof FOLDER + sizeof entry->d_name];
        snprintf(path, sizeof path, FOLDER "/%s", entry->d_name);
        for (type_id type = F32; type <= F64 && strstr(path, ".txt"); type++)
            lines += check_file((reading){type, ',', {0}}, path);
    }
    closedir(folder);
    CHECK(lines > 0);
    printf("%zu lines\n", lines);
}
