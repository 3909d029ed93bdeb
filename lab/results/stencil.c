/* Only json-c judges the syntax and builds trees. This file finds where values begin and end. */
#include "results/stencil.h"

#include <lane/parse.h>
#include <string.h>

/* HOLE_NONE is a value that must come again as it is, such as true, NaN or "". */
typedef enum { HOLE_NONE, HOLE_TEXT, HOLE_INTEGER, HOLE_REAL, HOLE_LIST } HoleKind;

typedef struct {
    HoleKind kind;
    const char *start, *end;
    json_object *leaf;
} Hole;

struct Stencil {
    const char *start, *end;
    GArray *holes;  /* Hole, one for each leaf of the tree */
    size_t members; /* of all its objects */
    json_object *tree;
};

enum { LONGEST_NUMBER = 64 };

static const char number_letters[] = "0123456789+-.eE";

/* Each of these gives the end of what starts at `text`. NULL leaves it to json-c, which names the place of a fault. */
static const char *skip_text(const char *text) {
    for (text++; *(text += strcspn(text, "\"\\\n")) == '\\' && text[1];) text += 2;
    return *text == '"' ? text + 1 : NULL;
}

/* json-c also takes comments and single quotes, which could hide a bracket. */
static const char *skip_list(const char *text) {
    char closers[DEEPEST_NESTING];
    size_t depth = 0;
    do {
        text += strcspn(text, "[]{}\"'/");
        if (*text == '"')
            text = skip_text(text);
        else if ((*text == '[' || *text == '{') && depth < DEEPEST_NESTING)
            closers[depth++] = *text++ == '[' ? ']' : '}';
        else
            text = depth && *text == closers[--depth] ? text + 1 : NULL;
    } while (text && depth);
    return text;
}

/* A number shows as it was written, as it does from json-c. */
static int print_number(json_object *leaf, struct printbuf *out, int level G_GNUC_UNUSED, int flags G_GNUC_UNUSED) {
    const char *text = json_object_get_userdata(leaf);
    return printbuf_memappend(out, text, (int)strspn(text, number_letters));
}

static int print_list(json_object *leaf, struct printbuf *out, int level G_GNUC_UNUSED, int flags) {
    const char *text = json_object_get_userdata(leaf);
    g_autofree char *own = g_strndup(text, (size_t)(skip_list(text) - text));
    json_object *list = json_tokener_parse(own);
    const char *printed = json_object_to_json_string_ext(list, flags);
    int size = printbuf_memappend(out, printed, (int)strlen(printed));
    json_object_put(list);
    return size;
}

const char *stencil_long_list(json_object *value) {
    return json_object_is_type(value, json_type_array) ? json_object_get_userdata(value) : NULL;
}

static const char *fill_text(json_object *leaf, json_tokener *tokener, const char *text) {
    if (*text != '"' || text[1] == '"') return NULL;
    size_t size = strcspn(text + 1, "\"\\");
    if (text[1 + size] == '"') return json_object_set_string_len(leaf, text + 1, (int)size) ? text + size + 2 : NULL;
    const char *end = skip_text(text);
    json_tokener_reset(tokener);
    json_object *plain = end ? json_tokener_parse_ex(tokener, text, (int)(end - text)) : NULL;
    bool set =
        plain && json_object_set_string_len(leaf, json_object_get_string(plain), json_object_get_string_len(plain));
    json_object_put(plain);
    return set ? end : NULL;
}

static const char *after_number(const char *text, lane_text read) {
    char next = text[read.size];
    return read.status == LANE_OK && (next == ',' || next == ']' || next == '}' || g_ascii_isspace(next))
               ? text + read.size
               : NULL;
}

static const char *read_integer(const char *text, gint64 *value) {
    if (*text == '+') return NULL;
    return after_number(text, lane_parse_i64(value, text, strnlen(text, LONGEST_NUMBER)));
}

static const char *read_real(const char *text, double *value) {
    const char *digits = text + (*text == '-'), *mark = digits;
    while (g_ascii_isdigit(*mark)) mark++;
    if (mark == digits || (*mark != '.' && *mark != 'e' && *mark != 'E')) return NULL;
    return after_number(text, lane_parse_f64(value, text, strnlen(text, LONGEST_NUMBER)));
}

static const char *fill_hole(const Hole *hole, json_tokener *tokener, const char *text) {
    gint64 integer;
    double real;
    const char *end = NULL;
    if (hole->kind == HOLE_TEXT) return fill_text(hole->leaf, tokener, text);
    if (hole->kind == HOLE_INTEGER && (end = read_integer(text, &integer))) json_object_set_int64(hole->leaf, integer);
    if (hole->kind == HOLE_REAL && (end = read_real(text, &real))) {
        json_object_set_double(hole->leaf, real);
        json_object_set_serializer(hole->leaf, print_number, (char *)text, NULL);
    }
    if (hole->kind == HOLE_LIST && *text == '[' && (end = skip_list(text)))
        json_object_set_serializer(hole->leaf, print_list, (char *)text, NULL);
    return end;
}

static const char *skip_same(const char *text, const char *start, const char *end) {
    return text && !strncmp(text, start, (size_t)(end - start)) ? text + (end - start) : NULL;
}

const char *stencil_fill(Stencil *stencil, json_tokener *tokener, const char *text) {
    const char *model = stencil->start;
    for (guint i = 0; i < stencil->holes->len; i++) {
        const Hole *hole = &g_array_index(stencil->holes, Hole, i);
        if (hole->kind == HOLE_NONE) continue;
        if (!(text = skip_same(text, model, hole->start)) || !(text = fill_hole(hole, tokener, text))) return NULL;
        model = hole->end;
    }
    return skip_same(text, model, stencil->end);
}

/* `key` is at its opening quotation mark. */
static bool is_among(const char *key, const char *const *keys) {
    for (; key && keys && *keys; keys++)
        if (!strncmp(key + 1, *keys, strlen(*keys)) && key[1 + strlen(*keys)] == '"') return true;
    return false;
}

static Hole hole_at(const char *text) {
    gint64 integer;
    double real;
    Hole hole = {HOLE_NONE, text, NULL, NULL};
    if (*text == '[') return (Hole){HOLE_LIST, text, skip_list(text), NULL};
    if (*text == '"') return (Hole){text[1] == '"' ? HOLE_NONE : HOLE_TEXT, text, skip_text(text), NULL};
    if ((hole.end = read_integer(text, &integer))) return (Hole){HOLE_INTEGER, text, hole.end, NULL};
    if ((hole.end = read_real(text, &real))) return (Hole){HOLE_REAL, text, hole.end, NULL};
    size_t size = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+-.");
    hole.end = size ? text + size : NULL;
    return hole;
}

static bool find_holes(Stencil *stencil, const char *const *long_lists) {
    const char *at = stencil->start, *key = NULL;
    size_t depth = 0;
    do {
        at += strspn(at, " \t\n,");
        if (*at == '{' || (*at == '[' && !is_among(key, long_lists)) || (depth && (*at == '}' || *at == ']'))) {
            depth += *at == '{' || *at == '[' ? 1 : -1;
            if (depth > DEEPEST_NESTING) return false;
            at++;
            key = NULL;
            continue;
        }
        Hole hole = hole_at(at);
        /* By itself, 1e999 would pass for the start of 1e9999. */
        if (!(at = hole.end) || (!depth && hole.kind == HOLE_NONE)) return false;
        const char *colon = skip_spaces(at);
        key = depth && *hole.start == '"' && *colon == ':' ? hole.start : NULL;
        if (key) at = colon + 1;
        if (!key) g_array_append_val(stencil->holes, hole);
        stencil->members += key != NULL;
    } while (depth);
    stencil->end = at;
    return true;
}

static bool build_tree(Stencil *stencil, json_tokener *tokener) {
    g_autoptr(GString) text = g_string_new(NULL);
    const char *from = stencil->start;
    for (guint i = 0; i < stencil->holes->len; i++) {
        const Hole *hole = &g_array_index(stencil->holes, Hole, i);
        if (hole->kind != HOLE_LIST) continue;
        g_string_append(g_string_append_len(text, from, hole->start - from), "[0]");
        from = hole->end;
    }
    g_string_append_len(text, from, stencil->end - from);
    json_tokener_reset(tokener);
    stencil->tree = json_tokener_parse_ex(tokener, text->str, (int)text->len + 1);
    return json_tokener_get_error(tokener) == json_tokener_success && json_tokener_get_parse_end(tokener) >= text->len;
}

typedef struct {
    Hole *next, *end;
    size_t members;
} Matching;

/* json-c keeps members in the order of the text, unless a key comes twice, which leaves too few of them. */
static bool match_leaves(Matching *matching, json_object *value, json_object *parent) {
    static const json_type types[] = {
        [HOLE_TEXT] = json_type_string, [HOLE_INTEGER] = json_type_int, [HOLE_REAL] = json_type_double};
    if (json_object_is_type(value, json_type_object)) {
        for (const struct lh_entry *entry = json_object_get_object(value)->head; entry; entry = entry->next) {
            matching->members++;
            if (!match_leaves(matching, (json_object *)entry->v, value)) return false;
        }
        return true;
    }
    if (json_object_is_type(value, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(value); i++)
            if (!match_leaves(matching, json_object_array_get_idx(value, i), value)) return false;
        return true;
    }
    if (matching->next == matching->end) return false;
    Hole *hole = matching->next++;
    hole->leaf = hole->kind == HOLE_LIST ? parent : value;
    /* What stood for a long list is taken out again. */
    if (hole->kind == HOLE_LIST)
        return json_object_is_type(parent, json_type_array) && !json_object_array_del_idx(parent, 0, 1);
    return hole->kind == HOLE_NONE || json_object_is_type(value, types[hole->kind]);
}

Stencil *stencil_cut(json_tokener *tokener, const char *text, const char *const *long_lists) {
    g_autoptr(Stencil) stencil = g_new(Stencil, 1);
    *stencil = (Stencil){.start = text, .holes = g_array_sized_new(FALSE, FALSE, sizeof(Hole), 16)};
    if (!find_holes(stencil, long_lists) || !build_tree(stencil, tokener)) return NULL;
    Hole *holes = (Hole *)stencil->holes->data;
    Matching matching = {holes, holes + stencil->holes->len, 0};
    bool matched = match_leaves(&matching, stencil->tree, NULL);
    return matched && matching.next == matching.end && matching.members == stencil->members ? g_steal_pointer(&stencil)
                                                                                            : NULL;
}

void stencil_free(Stencil *stencil) {
    g_array_unref(stencil->holes);
    json_object_put(stencil->tree);
    g_free(stencil);
}

json_object *stencil_tree(const Stencil *stencil) { return stencil->tree; }
