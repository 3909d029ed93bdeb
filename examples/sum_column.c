/* Sums the numbers in a file of any size, in a fixed amount of memory.
 *
 *     cc sum_column.c $(pkg-config --cflags --libs lane) -o sum_column
 *     ./sum_column [SEPARATOR [DECIMAL_MARK]] < FILE */
#include <lane/parse.h>
#include <stdio.h>
#include <string.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

enum { TEXT_BYTES = 1 << 16, MOST_VALUES = 1 << 12, SHOWN_BYTES = 20 };

static int complain(unsigned long long offset, const char *problem, const char *text, size_t size) {
    fprintf(stderr, "sum_column: byte %llu: %s: \"", offset, problem);
    for (size_t i = 0; i < size && i < SHOWN_BYTES && text[i] != '\n' && text[i] != '\r'; i++)
        fprintf(stderr, text[i] >= ' ' && text[i] <= '~' ? "%c" : "\\x%02X", (unsigned char)text[i]);
    fputs("\"\n", stderr);
    return 1;
}

static const char *describe(lane_status status) {
    switch (status) {
    case LANE_EMPTY_FIELD: return "empty field";
    case LANE_BAD_NUMBER: return "not a number (are the separator and the decimal mark right?)";
    case LANE_BAD_ARGUMENT: return "that separator or decimal mark cannot be used";
    default: return "out of range";
    }
}

int main(int argc, char **argv) {
    const char separator = argc > 1 ? argv[1][0] : '\n';
    const lane_parse_options options = {.decimal_mark = argc > 2 ? argv[2][0] : '.', .stop_out_of_range = true};
    static char text[TEXT_BYTES];
    static double values[MOST_VALUES];
    unsigned long long offset = 0, count = 0;
    double sum = 0;
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY); /* or the offsets would leave out carriage returns */
#endif

    for (size_t held = 0; !feof(stdin);) {
        held += fread(text + held, 1, sizeof text - held, stdin);
        if (ferror(stdin)) return perror("sum_column"), 1;

        /* The end of the file ends the last field. Until then, that field may be cut in two. */
        size_t done = 0;
        lane_batch batch;
        do {
            batch = (feof(stdin) ? lane_parse_many_with_f64 : lane_parse_chunk_with_f64)(
                values, MOST_VALUES, text + done, held - done, separator, &options);
            for (size_t i = 0; i < batch.count; i++) sum += values[i];
            count += batch.count;
            done += batch.size;
        } while (batch.status == LANE_NO_ROOM);
        if (batch.status != LANE_OK) return complain(offset + done, describe(batch.status), text + done, held - done);
        if (done == 0 && held == sizeof text) return complain(offset, "field too long", text, held);

        offset += done;
        held -= done;
        memmove(text, text + done, held);
    }
    printf("%llu values, sum %.17g\n", count, sum);
    return 0;
}
