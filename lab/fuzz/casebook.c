#include "fuzz/casebook.h"

#include "base/files.h"
#include "results/members.h"
#include "results/records.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { STATE_VERSION = 1 };

static const char state_name[] = "state.json", version_key[] = "lanelab_fuzz";

/* Far from every small number, so that the streams of --seed 1 and --seed 2 do not meet. */
static const guint64 seed_step = 0x9e3779b97f4a7c15;

static void tally_clear(FuzzTally *tally) {
    g_strfreev(tally->builds);
    g_strfreev(tally->versions);
    g_free(tally->features);
}

void casebook_free(Casebook *book) {
    if (book->lock >= 0) close(book->lock);
    tally_clear(&book->tally);
    g_ptr_array_unref(book->causes);
    g_hash_table_unref(book->positions);
    g_array_unref(book->pending);
    g_free(book->folder);
    g_free(book);
}

/* The folder may have moved, so a case is known by its id. */
static void place(const Casebook *book, Miscompile *finding) {
    g_free(finding->file);
    finding->file = g_strdup_printf("%s/%s-%s.c", book->folder, miscompile_kind_name(finding->kind), finding->id);
}

static gint64 whole(json_object *record, const char *key) {
    return CLAMP(json_object_get_int64(member(record, key)), 0, G_MAXINT64 / 2);
}

static bool read_findings(Casebook *book, json_object *list, GError **error) {
    if (!json_object_is_type(list, json_type_array)) return lab_fail(error, "it has no list of \"findings\"");
    FOR_EACH_ITEM(record, list) {
        FuzzCause *cause = fuzz_cause_from_json(record);
        if (cause) g_ptr_array_add(book->causes, cause);
        if (!cause || !g_regex_match_simple("^[0-9a-f]+\\z", cause->finding->id, G_REGEX_RAW, 0))
            return lab_fail(error, "finding %zu is damaged", record_index + 1);
        place(book, cause->finding);
    }
    return true;
}

static bool read_state(Casebook *book, const char *text, GError **error) {
    enum json_tokener_error cause;
    g_autoptr(Json) state =
        json_tokener_parse_verbose(g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text, &cause);
    if (cause != json_tokener_success) return lab_fail(error, "broken JSON: %s", json_tokener_error_desc(cause));
    if (whole(state, version_key) > STATE_VERSION) return lab_fail(error, "it was written by a newer lanelab");
    if (whole(state, version_key) != STATE_VERSION) return lab_fail(error, "it is not the state of `lanelab fuzz`");
    book->earlier_tests = whole(state, "earlier_tests");
    book->tally = (FuzzTally){words_from_json(member(state, "builds")),
                              words_from_json(member(state, "versions")),
                              g_strdup(member_text(state, "features")),
                              whole(state, "tests"),
                              whole(state, "set_aside"),
                              whole(state, "unconfirmed"),
                              json_object_get_double(member(state, "cpu_seconds"))};
    FOR_EACH_MEMBER(pair, member(state, "positions")) {
        guint64 position = json_object_get_uint64(pair.val);
        g_hash_table_insert(book->positions, g_strdup(pair.key), g_memdup2(&position, sizeof position));
    }
    FOR_EACH_ITEM(seed, member(state, "pending"))
    g_array_append_vals(book->pending, &(guint64){json_object_get_uint64(seed)}, 1);
    return read_findings(book, member(state, "findings"), error);
}

Casebook *casebook_read(const char *folder, GError **error) {
    g_autoptr(Casebook) book = g_new0(Casebook, 1);
    book->folder = g_canonicalize_filename(folder, NULL);
    book->lock = -1;
    book->causes = g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_cause_free);
    book->positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    book->pending = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autofree char *path = g_build_filename(book->folder, state_name, NULL), *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&book);
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &text, NULL, error)) return NULL;
    if (read_state(book, text, &cause)) return g_steal_pointer(&book);
    lab_fail(error, "%s: %s; move it away, or give another --out", path, cause->message);
    return NULL;
}

Casebook *casebook_open(const char *folder, GError **error) {
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    if (!files_make_directory(path, error)) return NULL;
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    Casebook *book = NULL;
    if (lock < 0 || access(path, W_OK) != 0)
        lab_fail_errno(error, path);
    else if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        lab_fail(error, "another `lanelab fuzz` is using %s; give another --out", path);
    else
        book = casebook_read(path, error);
    if (book) book->lock = lock;
    if (!book && lock >= 0) close(lock);
    return book;
}

void casebook_begin(Casebook *book) {
    book->earlier_tests += book->tally.tests;
    tally_clear(&book->tally);
    book->tally = (FuzzTally){0};
}

static json_object *add(json_object *record, const char *key, json_object *value) {
    json_object_object_add(record, key, value);
    return value;
}

bool casebook_save(const Casebook *book, GError **error) {
    const FuzzTally *tally = &book->tally;
    g_autoptr(Json) state = json_object_new_object();
    add(state, version_key, json_object_new_int(STATE_VERSION));
    add(state, "builds", json_words(tally->builds));
    add(state, "versions", json_words(tally->versions));
    add(state, "features", tally->features ? json_object_new_string(tally->features) : NULL);
    add(state, "tests", json_object_new_int64(tally->tests));
    add(state, "earlier_tests", json_object_new_int64(book->earlier_tests));
    add(state, "set_aside", json_object_new_int64(tally->set_aside));
    add(state, "unconfirmed", json_object_new_int64(tally->unconfirmed));
    add(state, "cpu_seconds", json_object_new_double(tally->cpu_seconds));
    json_object *positions = add(state, "positions", json_object_new_object());
    GHashTableIter streams;
    g_hash_table_iter_init(&streams, book->positions);
    for (gpointer seed, position; g_hash_table_iter_next(&streams, &seed, &position);)
        add(positions, seed, json_object_new_uint64(*(guint64 *)position));
    json_object *pending = add(state, "pending", json_object_new_array());
    for (guint i = 0; i < book->pending->len; i++)
        json_object_array_add(pending, json_object_new_uint64(g_array_index(book->pending, guint64, i)));
    json_object *findings = add(state, "findings", json_object_new_array());
    for (guint i = 0; i < book->causes->len; i++)
        json_object_array_add(findings, fuzz_cause_to_json(book->causes->pdata[i]));
    g_autofree char *path = g_build_filename(book->folder, state_name, NULL);
    g_autofree char *text = g_strconcat(json_indented(state), "\n", NULL);
    return files_save(path, text, error);
}

guint64 casebook_draw(Casebook *book, guint64 stream, guint64 count) {
    g_autofree char *key = g_strdup_printf("%" G_GUINT64_FORMAT, stream);
    guint64 *position = g_hash_table_lookup(book->positions, key);
    if (!position) g_hash_table_insert(book->positions, g_steal_pointer(&key), position = g_new0(guint64, 1));
    *position += count;
    return stream + (*position - count) * seed_step;
}

FuzzCause *casebook_find(const Casebook *book, const FuzzCause *cause) {
    for (guint i = 0; i < book->causes->len; i++) {
        FuzzCause *known = book->causes->pdata[i];
        if (known->is_live && (g_str_equal(known->finding->id, cause->finding->id) || fuzz_cause_is_same(known, cause)))
            return known;
    }
    return NULL;
}

void casebook_add(Casebook *book, FuzzCause *cause) {
    for (guint i = book->causes->len; i-- > 0;)
        if (g_str_equal(((FuzzCause *)book->causes->pdata[i])->finding->id, cause->finding->id))
            g_ptr_array_remove_index(book->causes, i);
    cause->is_live = true;
    place(book, cause->finding);
    g_ptr_array_add(book->causes, cause);
}

/* A case's listings are named as it is. */
static bool copy_case(const char *path, const char *to_folder, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path), *stem = g_path_get_basename(path);
    stem[strlen(stem) - strlen("c")] = '\0';
    g_autoptr(GPtrArray) names = files_list(folder, error);
    for (guint i = 0; names && i < names->len; i++) {
        if (!g_str_has_prefix(names->pdata[i], stem)) continue;
        g_autofree char *from = g_build_filename(folder, names->pdata[i], NULL), *text = NULL;
        g_autofree char *to = g_build_filename(to_folder, names->pdata[i], NULL);
        if (!g_file_get_contents(from, &text, NULL, error) || !files_save(to, text, error)) return false;
    }
    return names;
}

FuzzCause *casebook_import(Casebook *book, const FuzzCause *cause, GError **error) {
    if (!copy_case(cause->finding->file, book->folder, error)) return NULL;
    FuzzCause *copy = fuzz_cause_copy(cause);
    casebook_add(book, copy);
    return copy;
}

guint casebook_count_live(const Casebook *book) {
    guint count = 0;
    for (guint i = 0; i < book->causes->len; i++) count += ((FuzzCause *)book->causes->pdata[i])->is_live;
    return count;
}
