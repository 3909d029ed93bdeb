#include "profile/read.h"

#include "base/text.h"
#include "profile/counters.h"
#include "results/members.h"

enum {
    MOST_PROFILES = 10,
    MOST_STACKS = 20000,
    MOST_FRAMES = 300000,
    DEEPEST_STACK = 1024,
    MOST_FUNCTIONS = 100,
    MOST_INSTRUCTIONS = 50000,
    MOST_SAMPLES = 1000000000,
    MOST_SENTENCES = 20,
    LONGEST_TEXT = 400
};

/* Holds the first fault. Whatever is read after it is harmless, and thrown away. */
typedef struct {
    GError *fault;
} Reader;

static void refuse(Reader *reader, const char *key, const char *problem) {
    if (!reader->fault) lab_fail(&reader->fault, "a profile's \"%s\" %s", key, problem);
}

static json_object *list_at(Reader *reader, json_object *object, const char *key, size_t most) {
    if (list_size(member(object, key)) > most) refuse(reader, key, "has too many entries");
    return reader->fault ? NULL : member(object, key);
}

/* `absent` stands for a figure that is not there. */
static double amount_at(Reader *reader, json_object *object, const char *key, double most, double absent) {
    double value = member_number(object, key);
    if (value < 0 || value > most) refuse(reader, key, "is out of range");
    return value >= 0 && value <= most ? value : absent;
}

static guint count_at(Reader *reader, json_object *object, const char *key) {
    return (guint)amount_at(reader, object, key, MOST_SAMPLES, 0);
}

static double time_at(Reader *reader, json_object *object, const char *key, double absent) {
    return amount_at(reader, object, key, 1e18, absent);
}

static char *text_of(json_object *value) {
    return text_brief(json_object_is_type(value, json_type_string) ? value_text(value) : "?", LONGEST_TEXT);
}

static void read_sentences(json_object *list, GPtrArray *sentences) {
    FOR_EACH_ITEM(item, list) {
        if (sentences->len < MOST_SENTENCES) g_ptr_array_add(sentences, text_of(item));
    }
}

static ProfileStack *read_stack(Reader *reader, json_object *record) {
    ProfileStack *stack = g_new(ProfileStack, 1);
    *stack = (ProfileStack){g_array_new(FALSE, FALSE, sizeof(ProfileFrame)), count_at(reader, record, "samples")};
    const char *kind = member_text(record, "kinds") ?: "";
    FOR_EACH_ITEM(item, list_at(reader, record, "frames", DEEPEST_STACK)) {
        g_autofree char *name = text_of(item);
        ProfileFrame frame = {result_intern(name), *kind == 'i' || *kind == 's', *kind == 's'};
        g_array_append_val(stack->frames, frame);
        kind += *kind != '\0';
    }
    return stack;
}

static Profile *read_side(Reader *reader, json_object *benchmark, const char *key) {
    json_object *record = member(benchmark, key);
    g_autofree char *name = text_of(member(benchmark, "name"));
    Profile *profile = profile_new(name);
    profile->sampler = member_is(benchmark, "sampler", "perf") ? SAMPLER_PERF : SAMPLER_TIMER;
    profile->ns_per_call = time_at(reader, record, "time", 0);
    profile->wall_ns_per_call = time_at(reader, record, "wall_time", NAN);
    profile->time_error = time_at(reader, record, "time_error", 0);
    profile->samples = count_at(reader, record, "samples");
    profile->walks = count_at(reader, record, "walks");
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        profile->counters[counter] = time_at(reader, member(record, "counters"), counter_name(counter), NAN);
    guint frames = 0;
    FOR_EACH_ITEM(item, list_at(reader, record, "stacks", MOST_STACKS)) {
        ProfileStack *stack = read_stack(reader, item);
        g_ptr_array_add(profile->stacks, stack);
        if ((frames += stack->frames->len) > MOST_FRAMES) refuse(reader, "stacks", "has too many frames");
    }
    return profile;
}

static const char *kept_text(CodeListing *listing, json_object *value) {
    g_autofree char *text = text_of(value);
    return g_string_chunk_insert_const(listing->texts, text);
}

static CodeListing *read_listing(Reader *reader, json_object *record, guint stack_slot) {
    json_object *list = list_at(reader, record, "instructions", MOST_INSTRUCTIONS);
    CodeListing *listing = g_new(CodeListing, 1);
    *listing = (CodeListing){.name = text_of(member(record, "name")),
                             .bytes = count_at(reader, record, "bytes"),
                             .instructions = g_new(Instruction, list_size(list)),
                             .samples = count_at(reader, record, "samples"),
                             .loop_start = NO_INSTRUCTION,
                             .texts = g_string_chunk_new(4096)};
    FOR_EACH_ITEM(item, list) {
        guint samples = count_at(reader, item, "samples");
        listing->instructions[listing->count++] =
            (Instruction){.address = json_object_get_uint64(member(item, "address")),
                          .text = kept_text(listing, member(item, "text")),
                          .file = member(item, "file") ? kept_text(listing, member(item, "file")) : NULL,
                          .source = member(item, "source") ? kept_text(listing, member(item, "source")) : NULL,
                          .line = count_at(reader, item, "line"),
                          .target = NO_INSTRUCTION, /* the text names its label already */
                          .label = count_at(reader, item, "label"),
                          .stack_slot = stack_slot,
                          .samples = MIN(samples, listing->samples),
                          .in_hot_loop = member_is_true(item, "hot_loop")};
    }
    return listing;
}

static GArray *read_edits(Reader *reader, const char *edits, CodeListing *const listings[MOST_SIDES]) {
    static const char letters[] = "=~-+";
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(DiffRow));
    int taken[MOST_SIDES] = {0};
    for (; *edits && strchr(letters, *edits) && rows->len <= 2 * MOST_INSTRUCTIONS; edits++) {
        RowKind kind = (RowKind)(strchr(letters, *edits) - letters);
        DiffRow row = {
            kind, {kind == ROW_ADDED ? NO_INSTRUCTION : taken[0]++, kind == ROW_REMOVED ? NO_INSTRUCTION : taken[1]++}};
        g_array_append_val(rows, row);
    }
    if (*edits || taken[0] != listings[0]->count || taken[1] != listings[1]->count)
        refuse(reader, "edits", "does not fit its instructions");
    return rows;
}

static void read_function(Reader *reader, json_object *record, Profiled *profiled) {
    AssemblyFunction *function = g_new(AssemblyFunction, 1);
    *function = (AssemblyFunction){.asked_for = member_is_true(record, "asked_for"),
                                   .in_shared_library = member_is_true(record, "in_shared_library"),
                                   .facts = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(profiled->assembly->functions, function);
    read_sentences(member(record, "facts"), function->facts);
    json_object *sides = list_at(reader, record, "sides", MOST_SIDES);
    for (guint side = 0; side < list_size(sides); side++) {
        json_object *listing = json_object_array_get_idx(sides, side);
        if (!listing) continue;
        function->listings[side] = read_listing(reader, listing, member_is_true(record, "moved_on_stack") ? side : 0);
        function->ns[side] = time_at(reader, listing, "ns", 0);
        function->shares[side] = function->listings[side]->samples / fmax(profiled->sides[side]->samples, 1);
    }
    if (!function->listings[0] && !function->listings[1]) refuse(reader, "sides", "has no listing");
    if (!function->listings[0] || !function->listings[1]) return;
    function->rows = read_edits(reader, member_text(record, "edits") ?: "", function->listings);
    function->likeness = member_is(record, "likeness", "same")      ? LIKENESS_SAME
                         : member_is(record, "likeness", "renamed") ? LIKENESS_RENAMED
                                                                    : LIKENESS_DIFFERENT;
}

static void read_benchmark(Reader *reader, json_object *record, Profiling *profiling) {
    Profiled *profiled = g_new(Profiled, 1);
    *profiled = (Profiled){.sides = {read_side(reader, record, "a"), read_side(reader, record, "b")},
                           .assembly = assembly_new(MOST_SIDES)};
    g_ptr_array_add(profiling->benchmarks, profiled);
    json_object *assembly = member(record, "assembly");
    read_sentences(member(record, "caveats"), profiled->sides[0]->caveats);
    read_sentences(member(assembly, "caveats"), profiled->assembly->caveats);
    FOR_EACH_ITEM(item, list_at(reader, assembly, "functions", MOST_FUNCTIONS)) read_function(reader, item, profiled);
}

Profiling *profiling_from_json(json_object *document, GError **error) {
    Reader reader = {0};
    g_autoptr(Profiling) profiling = profiling_new(MOST_SIDES);
    FOR_EACH_ITEM(item, list_at(&reader, document, "profiles", MOST_PROFILES)) read_benchmark(&reader, item, profiling);
    FOR_EACH_ITEM(item, member(document, "not_profiled")) g_ptr_array_add(profiling->left_out, text_of(item));
    FOR_EACH_ITEM(item, list_at(&reader, document, "profile_failures", MOST_PROFILES)) {
        g_autofree char *name = text_of(member(item, "name"));
        notes_remark(profiling->notes.failed, name, member_text(item, "reason") ?: "");
    }
    if (!reader.fault) return g_steal_pointer(&profiling);
    g_propagate_error(error, reader.fault);
    return NULL;
}
