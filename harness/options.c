#include "options.h"

#include "support.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "Runs this program's benchmarks. To compare two builds, use `lanelab ab`.\n\n"
                            "  --list              print the benchmarks' names\n"
                            "  --filter GLOB       only the benchmarks that match; may be repeated\n"
                            "  --axis NAME=A,B     replace an axis's values; may be repeated\n"
                            "  --cold              empty the CPU's caches before every turn\n"
                            "  --noise PERCENT     stop when the median is known this well (0.5)\n"
                            "  --time SECONDS      or after this long on one benchmark (1)\n"
                            "  --format text|json  what to print (text)\n"
                            "  --output FILE       also save the results as JSON\n";

static double parse_amount(const char *option, const char *text) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || (*end && strcmp(end, "%") != 0) || !isfinite(value) || value < 0)
        harness_die("%s: \"%s\" is not a number of 0 or more", option, text);
    return value;
}

static bool is_json(const char *format) {
    if (strcmp(format, "json") != 0 && strcmp(format, "text") != 0)
        harness_die("--format: \"%s\" is not text or json; `lanelab run` writes the other formats", format);
    return *format == 'j';
}

harness_options harness_parse_options(int argc, char **argv) {
    static const struct option known[] = {{"list", no_argument, NULL, 'l'},
                                          {"filter", required_argument, NULL, 'f'},
                                          {"axis", required_argument, NULL, 'a'},
                                          {"cold", no_argument, NULL, 'c'},
                                          {"noise", required_argument, NULL, 'n'},
                                          {"time", required_argument, NULL, 't'},
                                          {"format", required_argument, NULL, 'F'},
                                          {"output", required_argument, NULL, 'o'},
                                          {"serve", no_argument, NULL, 's'},
                                          {"help", no_argument, NULL, 'h'},
                                          {NULL, 0, NULL, 0}};
    size_t list_size = (size_t)argc * sizeof(char *);
    harness_options options = {
        .filters = harness_allocate(list_size), .axes = harness_allocate(list_size), .noise = 0.005, .seconds = 1};
    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        switch (letter) {
        case 'l': options.list = true; break;
        case 'f': options.filters[options.filter_count++] = optarg; break;
        case 'a': options.axes[options.axis_count++] = optarg; break;
        case 'c': options.cold = true; break;
        case 'n': options.noise = parse_amount("--noise", optarg) / 100; break;
        case 't': options.seconds = parse_amount("--time", optarg); break;
        case 'F': options.json = is_json(optarg); break;
        case 'o': options.output_path = optarg; break;
        case 's': options.serve = true; break;
        case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
        default: harness_die("see --help");
        }
    }
    if (optind < argc) harness_die("unexpected argument \"%s\"; pick benchmarks with --filter", argv[optind]);
    return options;
}
