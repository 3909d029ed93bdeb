#include "profile/recording.h"

#include "results/results.h"

Recording *recording_new(void) {
    Recording *recording = g_new(Recording, 1);
    *recording = (Recording){g_array_new(FALSE, FALSE, sizeof(Sample)), g_array_new(FALSE, FALSE, sizeof(Place)),
                             g_array_new(FALSE, FALSE, sizeof(Mapping))};
    return recording;
}

void recording_free(Recording *recording) {
    g_array_unref(recording->samples);
    g_array_unref(recording->places);
    g_array_unref(recording->mappings);
    g_free(recording);
}

void recording_add_sample(Recording *recording, int64_t time_ns, guint weight, const Place *places, guint depth) {
    Sample sample = {time_ns, weight, recording->places->len, depth};
    g_array_append_val(recording->samples, sample);
    g_array_append_vals(recording->places, places, depth);
}

const Place *recording_places(const Recording *recording, const Sample *sample) {
    return &g_array_index(recording->places, Place, sample->first);
}

Place recording_locate(const Recording *recording, const char *object, uint64_t address) {
    for (guint i = recording->mappings->len; i-- > 0;) {
        const Mapping *mapping = &g_array_index(recording->mappings, Mapping, i);
        if (address >= mapping->start && address < mapping->end && (!object || object == mapping->place.object))
            return (Place){mapping->place.object, mapping->place.offset + (address - mapping->start)};
    }
    return (Place){result_intern(PLACE_UNKNOWN), 0};
}

static const Sample *sample_at(const Recording *recording, guint index) {
    return &g_array_index(recording->samples, Sample, index);
}

static guint first_from(const Recording *recording, int64_t time_ns) {
    guint low = 0, high = recording->samples->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (sample_at(recording, middle)->time_ns < time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Pieces are small, since two short functions may share a cache line. */
static gpointer piece_of_code(const Recording *recording, guint index) {
    const Place *place = recording_places(recording, sample_at(recording, index));
    return GSIZE_TO_POINTER(GPOINTER_TO_SIZE(place->object) * 31 + place->offset / 16);
}

/* Unless clearing up takes half as long as the loop, what ran a little before that is the loop's code. The loop ends
 * with the last run of samples that are mostly in that code. */
static int64_t end_of_loop(const Recording *all, const Window *window) {
    enum { RUN = 32, MOSTLY = 24 };
    guint last = first_from(all, window->end);
    int64_t ended = last ? sample_at(all, last - 1)->time_ns : window->end; /* we may have heard of it much later */
    guint first = first_from(all, MAX(window->start, ended - window->loop_ns));
    guint middle = first_from(all, MAX(window->start, ended - window->loop_ns / 2));
    middle = MIN(middle, first + (last - first) / 2); /* a wait for a core is no part of clearing up */
    g_autoptr(GHashTable) in_loop = g_hash_table_new(NULL, NULL);
    for (guint i = first; i < middle; i++) g_hash_table_add(in_loop, piece_of_code(all, i));
    for (guint end = last; end >= middle + RUN; end--) {
        if (!g_hash_table_contains(in_loop, piece_of_code(all, end - 1))) continue;
        guint known = 0;
        for (guint i = end - RUN; i < end; i++) known += g_hash_table_contains(in_loop, piece_of_code(all, i));
        if (known >= MOSTLY) return sample_at(all, end - 1)->time_ns;
    }
    return ended;
}

static Window timed_part(const Recording *all, const Window *window) {
    if (window->loop_ns == 0) return *window;
    int64_t end = end_of_loop(all, window), slack = (int64_t)(LOOP_SLACK * (double)window->loop_ns);
    return (Window){MAX(window->start, end - window->loop_ns + slack), end - slack, 0};
}

void recording_select(Recording *selection, const Recording *all, const GArray *windows) {
    guint next_mapping = 0;
    for (guint w = 0; w < windows->len; w++) {
        const Window *window = &g_array_index(windows, Window, w);
        Window timed = timed_part(all, window);
        for (guint i = first_from(all, timed.start), end = first_from(all, timed.end); i < end; i++) {
            const Sample *sample = sample_at(all, i);
            recording_add_sample(selection, sample->time_ns, sample->weight, recording_places(all, sample),
                                 sample->depth);
        }
        for (; next_mapping < all->mappings->len; next_mapping++) {
            const Mapping *mapping = &g_array_index(all->mappings, Mapping, next_mapping);
            if (mapping->time_ns >= window->end) break;
            if (mapping->time_ns >= window->start) g_array_append_vals(selection->mappings, mapping, 1);
        }
    }
}
