#include "forge/bot/policy.h"

#include "base/text.h"

#include <string.h>

enum { MOST_TARGETS_ASKED = 10 };

static const char *const keys[] = {"envvars", "environment", "setup",     "share", "minutes",
                                   "memory",  "disk",        "processes", NULL};

static void target_free(gpointer data) {
    Target *target = data;
    g_free(target->name);
    g_strfreev(target->labels);
    g_free(target);
}

void policy_free(Policy *policy) {
    g_ptr_array_unref(policy->targets);
    g_strfreev(policy->allowed);
    g_strfreev(policy->variables);
    g_strfreev(policy->shared);
    g_free(policy->setup);
    g_free(policy);
}

const Target *policy_target(const Policy *policy, const char *name) {
    for (guint i = 0; i < policy->targets->len; i++)
        if (g_ascii_strcasecmp(((const Target *)policy->targets->pdata[i])->name, name) == 0)
            return policy->targets->pdata[i];
    return NULL;
}

static void add_target(Policy *policy, const char *name, const char *labels) {
    Target *target = g_new(Target, 1);
    *target = (Target){g_ascii_strdown(name, -1), settings_split(labels, ", \t[]\"'")};
    g_ptr_array_add(policy->targets, target);
}

static bool take_target(Policy *policy, const Setting *setting, GError **error) {
    g_autofree char *command = g_strconcat("/lanelab -", setting->key, NULL);
    g_autoptr(Order) order = order_parse(command, NULL);
    if (!is_target_name(setting->key))
        return lab_fail(error, "a target's name is up to 40 letters, digits, - and _, which \"%s\" is not",
                        setting->key);
    if (!order || order->targets->len != 1)
        return lab_fail(error, "-%s is an option, and cannot be a target", setting->key);
    add_target(policy, setting->key, setting->value);
    return *policy_target(policy, setting->key)->labels || lab_fail(error, "%s has no runner labels", setting->key);
}

static bool take_count(const Setting *setting, const char *unit, double *amount, GError **error) {
    return text_to_amount(setting->value, unit, setting->key, amount, error) &&
           ((*amount > 0 && *amount < 1e6) || lab_fail(error, "%s must be above 0 and under a million", setting->key));
}

static bool take_size(const Setting *setting, guint64 *bytes, GError **error) {
    char *unit;
    double amount = g_ascii_strtod(setting->value, &unit);
    if (!(amount > 0 && amount < 1e6) || !g_regex_match_simple("^\\s*[MG](i?B)?$", unit, G_REGEX_CASELESS, 0))
        return lab_fail(error, "%s: \"%s\" is not a size, such as 4G or 512M", setting->key, setting->value);
    *bytes = MAX((guint64)(amount * (strpbrk(unit, "Gg") ? 1 << 30 : 1 << 20)), 1);
    return true;
}

static bool take_words(const Setting *setting, const char *pattern, const char *what, char ***words, GError **error) {
    g_clear_pointer(words, g_strfreev);
    if (!g_shell_parse_argv(setting->value, NULL, words, NULL))
        return lab_fail(error, "%s has a quotation with no end", setting->key);
    for (char **word = *words; *word; word++)
        if (!g_regex_match_simple(pattern, *word, G_REGEX_RAW, 0))
            return lab_fail(error, "%s: \"%s\" is not %s", setting->key, *word, what);
    return true;
}

static bool take_setting(Policy *policy, const Setting *setting, GError **error) {
    g_autofree char *key = g_ascii_strdown(setting->key, -1), *choices = g_strjoinv(", ", (char **)keys);
    double amount = 0;
    if (!g_strv_contains(keys, key))
        return lab_fail(error, "\"%s\" is not a setting of [bot]; there are %s", setting->key, choices);
    if (g_str_equal(key, "memory")) return take_size(setting, &policy->limits.memory, error);
    if (g_str_equal(key, "disk")) return take_size(setting, &policy->limits.disk, error);
    if (g_str_equal(key, "environment"))
        return take_words(setting, "^[A-Za-z_]\\w*=", "KEY=VALUE", &policy->variables, error);
    if (g_str_equal(key, "share"))
        return take_words(setting, "^(/(?!\\.\\.?(/|$))[^/:]+)+/?$", "a folder's whole path", &policy->shared, error);
    if (g_str_equal(key, "setup")) {
        policy->setup = g_strdup(setting->value);
    } else if (g_str_equal(key, "envvars")) {
        g_strfreev(policy->allowed);
        policy->allowed = settings_split(setting->value, ", \t");
    } else if (!take_count(setting, "", &amount, error)) {
        return false;
    } else if (g_str_equal(key, "minutes")) {
        policy->limits.seconds = 60 * amount;
    } else {
        policy->limits.processes = (guint64)amount;
    }
    return true;
}

typedef bool Taker(Policy *policy, const Setting *setting, GError **error);

static bool take_section(Policy *policy, const Settings *settings, const GPtrArray *section, Taker *take,
                         GError **error) {
    for (guint i = 0; section && i < section->len; i++) {
        const Setting *setting = section->pdata[i];
        if (take(policy, setting, error)) continue;
        g_prefix_error(error, "%s:%u: ", settings->path, setting->line);
        return false;
    }
    return true;
}

Policy *policy_of(const Settings *settings, GError **error) {
    g_autoptr(Policy) policy = g_new(Policy, 1);
    *policy = (Policy){.targets = g_ptr_array_new_with_free_func(target_free),
                       .allowed = settings_split("LANE_ISA", " "),
                       .limits = {.seconds = 30 * 60, .memory = 4ULL << 30, .disk = 2ULL << 30, .processes = 1024}};
    if (!take_section(policy, settings, settings->targets, take_target, error) ||
        !take_section(policy, settings, settings->bot, take_setting, error))
        return NULL;
    if (policy->targets->len == 0) add_target(policy, "default", USUAL_RUNNER);
    return g_steal_pointer(&policy);
}

static bool allows(const Policy *policy, const char *name) {
    for (char **glob = policy->allowed; *glob; glob++)
        if (g_pattern_match_simple(*glob, name)) return true;
    return false;
}

bool policy_admit(const Policy *policy, Order *order, GError **error) {
    if (order->targets->len == 0)
        g_ptr_array_add(order->targets, g_strdup(((const Target *)policy->targets->pdata[0])->name));
    for (guint i = 0; i < order->targets->len; i++)
        if (!policy_target(policy, order->targets->pdata[i]))
            return lab_fail(error, "-%s is neither an option nor a target", (char *)order->targets->pdata[i]);
    if (order->targets->len > MOST_TARGETS_ASKED)
        return lab_fail(error, "one reply has room for %d targets", MOST_TARGETS_ASKED);
    for (guint i = 0; i < order->variables->len; i++) {
        g_autofree char *name = g_strndup(order->variables->pdata[i], strcspn(order->variables->pdata[i], "="));
        if (!allows(policy, name))
            return lab_fail(error, "--envvars: %s is not allowed; `envvars` under [bot] in %s lists those that are",
                            name, SETTINGS_FILE);
    }
    return true;
}

char *policy_usage(const Policy *policy) {
    GString *usage = g_string_append(g_string_new(order_usage), "\n\nTargets:");
    for (guint i = 0; i < policy->targets->len; i++)
        g_string_append_printf(usage, " -%s", ((const Target *)policy->targets->pdata[i])->name);
    g_autofree char *allowed = g_strjoinv(" ", policy->allowed);
    g_string_append_printf(usage, "\nVariables: %s", allowed);
    return g_string_free(usage, FALSE);
}
