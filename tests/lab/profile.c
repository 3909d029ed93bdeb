#include "testing.h"

#include "disassembly/symbols.h"
#include "profile/call_tree.h"
#include "profile/counters.h"
#include "profile/perf.h"
#include "profile/ranking.h"
#include "results/results.h"

#include <glib/gstdio.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* A sample is a nanosecond. "a;+b;*c 10" is 10 samples in c, from a system header, inlined in b, inlined in a. */
static Profile *profile_of(const char *folded) {
    Profile *profile = profile_new("test");
    g_auto(GStrv) lines = g_strsplit(folded, ",", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit_set(*line, "; ", -1);
        ProfileStack stack = {.frames = g_array_new(FALSE, FALSE, sizeof(ProfileFrame))};
        char **word = words;
        for (; word[1]; word++) {
            bool inlined = strchr("+*", **word);
            g_array_append_vals(stack.frames, &(ProfileFrame){result_intern(*word + inlined), inlined, **word == '*'},
                                1);
        }
        stack.samples = (guint)g_ascii_strtoull(*word, NULL, 10);
        profile->samples += stack.samples;
        g_ptr_array_add(profile->stacks, g_memdup2(&stack, sizeof stack));
    }
    profile->ns_per_call = profile->walks = profile->samples;
    return profile;
}

static void assert_first(const char *before, const char *after, const char *name, double change, const char *through) {
    g_autoptr(Profile) a = profile_of(before);
    g_autoptr(Profile) b = profile_of(after);
    g_autoptr(GArray) ranking = ranking_of((Profile *[]){a, b}, 2);
    const HotFunction *first = &g_array_index(ranking, HotFunction, 0);
    assert_string_equal(first->name, name);
    assert_near(portion_change(&first->own), change, 1e-6);
    assert_true(first->has_changed);
    assert_string_equal(first->through ? first->through : "", through);
}

TEST(time_ranks_and_not_share) {
    assert_first("big 9000,small 500,other 500", "big 9000,small 1500,other 500", "small", 1000, "");
    assert_first("big 9000,small 1000", "big 1000,small 1500", "big", -8000, "");
}

TEST(a_sure_change_comes_before_a_larger_doubtful_one) {
    assert_first("a 50000,b 50000,c 10", "a 50300,b 49700,c 210", "c", 200, "");
    g_autoptr(Profile) a = profile_of("a 50000,b 50000,c 10");
    g_autoptr(Profile) b = profile_of("a 50300,b 49700,c 210");
    g_autoptr(Profile) only_c = profile_of("a 50000,b 50000,c 210");
    g_autoptr(GArray) doubtful = ranking_of((Profile *[]){a, b}, 2);
    g_autoptr(GArray) plain = ranking_of((Profile *[]){a, only_c}, 2);
    assert_false(ranking_leads_by_size(doubtful));
    assert_true(ranking_leads_by_size(plain));
}

TEST(interrupts_in_a_longer_call_are_no_change_in_the_kernel) {
    g_autoptr(Profile) a = profile_of("f 10000,[kernel] 50");
    g_autoptr(Profile) b = profile_of("f 100000,[kernel] 500");
    g_autoptr(GArray) ranking = ranking_of((Profile *[]){a, b}, 2);
    assert_false(g_array_index(ranking, HotFunction, 1).has_changed);
    assert_first("f 10000,[kernel] 50", "f 10000,[kernel] 500", "[kernel]", 450, "");
}

TEST(an_inlined_helper_is_blamed_only_if_it_changed_everywhere) {
    const char *before = "f;+mix 3000,g;+mix 3000,h;+mix 3000";
    assert_first(before, "f;+mix 3000,g;+mix 5000,h;+mix 3000", "g", 2000, "");
    assert_first(before, "f;+mix 4000,g;+mix 4000,h;+mix 4000", "mix", 3000, "");
    assert_first("m;+f;*add 3000,m;+g 3000", "m;+f;*add 5000,m;+g 3000", "f", 2000, "m");
}

TEST(a_shared_callee_names_the_caller_and_inlining_is_no_change) {
    assert_first("f;copy 3000,g;copy 3000", "f;copy 3000,g;copy 5000", "copy", 2000, "g");
    assert_first("m;+f 8000,m;g 1000", "m;f 8000,m;g 2000", "g", 1000, "");
}

TEST(few_walks_do_not_make_a_caller_look_changed) {
    g_autoptr(Profile) a = profile_of("f;copy 3000,g;copy 3000");
    g_autoptr(Profile) b = profile_of("f;copy 2400,g;copy 3600");
    for (guint walks = 6000; walks >= 60; walks /= 100) {
        a->walks = b->walks = walks;
        g_autoptr(CallTree) tree = call_tree_of((Profile *[]){a, b}, 2);
        assert_int_equal(((CallTree *)tree->children->pdata[0])->has_changed, walks == 6000);
        g_autofree char *folded = call_tree_fold_both(tree);
        assert_string_equal(folded, "f;copy 3000000 2400000\ng;copy 3000000 3600000\n");
    }
}

TEST(perf_gives_stacks_as_offsets_or_as_addresses) {
    char text[] =
        " 7 1.000000001: PERF_RECORD_MMAP2 7/7: [0x550000001000(0x1000) @ 0x2000 fe:00 1 0]: r-xp /my (own)/x\n"
        " 7 1.000000002:     flat:u:      550000001010 (/my (own)/x)\n"
        " 9 1.000000003:     flat:u:      550000001020 (/my (own)/x)\n"
        " 7 1.000000004:     deep:u: \n\t 2010 (/my (own)/x)\n\t 2030 (/my (own)/x)\n\n"
        " 7 1.000000005:     deep:u: \n\t550000001010 (/my (own)/x)\n\t550000001030 (/my (own)/x)\n"
        "\tffffffffffffffff ([unknown])\n\n"
        " 7 1.000000006: PERF_RECORD_LOST lost 12\n";
    PerfResult result = perf_parse(text, 9);
    g_autoptr(Recording) recording = result.recording;
    const uint64_t offsets[] = {0x2010, 0x2010, 0x2030, 0x2010, 0x2030};
    assert_true(result.misses_kernel && result.lost == 12 && recording->samples->len == 3);
    assert_int_equal(recording->places->len, G_N_ELEMENTS(offsets));
    for (guint i = 0; i < G_N_ELEMENTS(offsets); i++) {
        assert_int_equal(g_array_index(recording->places, Place, i).offset, offsets[i]);
        assert_string_equal(g_array_index(recording->places, Place, i).object, "/my (own)/x");
    }
}

TEST(a_foreign_loop_is_found_between_set_up_and_tear_down) {
    g_autoptr(Recording) all = recording_new();
    g_autoptr(Recording) loop = recording_new();
    for (int64_t time = 0; time < 3300; time++)
        recording_add_sample(all, time, 1, &(Place){"/x", time < 2000 ? 0 : time < 3000 ? 1000 : 2000}, 1);
    g_autoptr(GArray) windows = g_array_new(FALSE, FALSE, sizeof(Window));
    recording_select(loop, all, g_array_append_vals(windows, &(Window){0, 3300, 1000}, 1));
    assert_in_range(loop->places->len, 950, 1000);
    for (guint i = 0; i < loop->places->len; i++) assert_int_equal(g_array_index(loop->places, Place, i).offset, 1000);
}

/* Virtual machines seldom have hardware counters, but the kernel's own are opened and read in the same way. */
TEST(counters_follow_children_and_read_as_unavailable_when_missing) {
    enum { PAGES = 2000 };
    const CounterEvent events[COUNTER_COUNT] = {{PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
                                                {PERF_TYPE_SOFTWARE, 9999}};
    g_autoptr(Counters) counters = counters_open(events);
    double totals[COUNTER_COUNT] = {0};
    counters_mark(counters);
    if (fork() == 0) {
        for (int i = 0; i < PAGES; i++)
            *(volatile char *)mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) = 1;
        _exit(0);
    }
    wait(NULL);
    counters_add(counters, totals);
    assert_true(isnan(totals[1]));
    if (isnan(totals[0])) skip();
    assert_in_range((guint64)totals[0], PAGES, 3 * PAGES);
}

TEST(a_damaged_object_file_is_read_safely) {
    g_autofree char *whole = NULL, *path = NULL;
    gsize size;
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    assert_true(g_file_get_contents("/bin/sh", &whole, &size, NULL));
    close(g_file_open_tmp(NULL, &path, NULL));
    for (int trial = 0; trial < 100; trial++) {
        for (int i = 0; trial && i < 4; i++)
            whole[i % 2 ? size - 1 - g_rand_int(source) % 2000 : 16 + g_rand_int(source) % 800] =
                (char)g_rand_int(source);
        g_file_set_contents_full(path, whole, (gssize)(trial % 10 == 9 ? size / 2 : size), G_FILE_SET_CONTENTS_NONE,
                                 0600, NULL);
        g_autoptr(Symbols) symbols = symbols_read(path);
        guint found = 0;
        for (gsize offset = 0; offset < size; offset += 512)
            found += symbols_find(symbols, symbols_address(symbols, offset)) != NULL;
        assert_true(trial || found > 20);
    }
    g_unlink(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(time_ranks_and_not_share),
                                       cmocka_unit_test(a_sure_change_comes_before_a_larger_doubtful_one),
                                       cmocka_unit_test(interrupts_in_a_longer_call_are_no_change_in_the_kernel),
                                       cmocka_unit_test(an_inlined_helper_is_blamed_only_if_it_changed_everywhere),
                                       cmocka_unit_test(a_shared_callee_names_the_caller_and_inlining_is_no_change),
                                       cmocka_unit_test(few_walks_do_not_make_a_caller_look_changed),
                                       cmocka_unit_test(perf_gives_stacks_as_offsets_or_as_addresses),
                                       cmocka_unit_test(a_foreign_loop_is_found_between_set_up_and_tear_down),
                                       cmocka_unit_test(counters_follow_children_and_read_as_unavailable_when_missing),
                                       cmocka_unit_test(a_damaged_object_file_is_read_safely)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
