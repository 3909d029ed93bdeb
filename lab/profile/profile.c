#include "profile/profile.h"

#include <math.h>

static void function_free(gpointer data) {
    ProfileFunction *function = data;
    g_free(function->name);
    g_free(function->symbol);
    g_free(function->object);
    g_array_unref(function->instructions);
    g_free(function);
}

static void stack_free(gpointer data) {
    ProfileStack *stack = data;
    g_array_unref(stack->frames);
    g_free(stack);
}

Profile *profile_new(const char *benchmark) {
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){.benchmark = g_strdup(benchmark),
                         .wall_ns_per_call = NAN,
                         .functions = g_ptr_array_new_with_free_func(function_free),
                         .stacks = g_ptr_array_new_with_free_func(stack_free),
                         .objects = g_ptr_array_new_with_free_func(g_free),
                         .caveats = g_ptr_array_new_with_free_func(g_free)};
    for (int counter = 0; counter < COUNTER_COUNT; counter++) profile->counters[counter] = NAN;
    return profile;
}

void profile_free(Profile *profile) {
    if (!profile) return;
    g_free(profile->benchmark);
    g_ptr_array_unref(profile->functions);
    g_ptr_array_unref(profile->stacks);
    g_ptr_array_unref(profile->objects);
    g_ptr_array_unref(profile->caveats);
    g_free(profile);
}

ProfileFunction *profile_add_function(Profile *profile, const char *name) {
    ProfileFunction *function = g_new(ProfileFunction, 1);
    *function = (ProfileFunction){.name = g_strdup(name),
                                  .instructions = g_array_new(FALSE, FALSE, sizeof(SampledInstruction))};
    g_ptr_array_add(profile->functions, function);
    return function;
}

void profile_add_samples(Profile *profile, ProfileFunction *function, uint64_t address, guint samples) {
    GArray *instructions = function->instructions;
    guint at = instructions->len;
    while (at && g_array_index(instructions, SampledInstruction, at - 1).address >= address) at--;
    if (at == instructions->len || g_array_index(instructions, SampledInstruction, at).address != address) {
        SampledInstruction fresh = {.address = address};
        g_array_insert_val(instructions, at, fresh);
    }
    g_array_index(instructions, SampledInstruction, at).samples += samples;
    function->samples += samples;
    profile->samples += samples;
}

double profile_ns(const Profile *profile, double samples) {
    return profile->samples ? profile->ns_per_call * samples / profile->samples : 0;
}

bool profile_is_system_library(const Profile *profile, const char *path) {
    return !g_str_equal(path, profile->objects->pdata[0]) &&
           (g_str_has_prefix(path, "/usr/lib") || g_str_has_prefix(path, "/lib"));
}
