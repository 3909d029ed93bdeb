#include "cli/bot.h"

#include "forge/bot/remote.h"

static const struct {
    const char *name, *operand;
    CommandFunction *function;
    const char *heading, *summary;
} steps[] = {
    {"try", "COMMENT", bot_try, "By hand, with no forge:", "Run a comment's command here, and print the reply"},
    {"accept", "[COMMENT]", bot_accept,
     "The three jobs that answer a comment:", "Check a comment, pin its commits and acknowledge it"},
    {"measure", "", bot_measure, NULL, "Build and measure a request's two commits in a sandbox"},
    {"reply", "", bot_reply, NULL, "Print the reply, or post it"},
    {"setup", "", bot_setup,
     "For the workflows that `lanelab init` writes:", "Run the setting `setup`, which installs what the build needs"},
    {"load", "", bot_load, NULL, "Add the history on origin's branch lanelab-history to the one here"},
    {"record", "", bot_record, NULL, "Time HEAD against a baseline, and record the ratios"},
    {"save", "", bot_save, NULL, "Add the history here to that branch"},
    {"publish", "FOLDER", bot_publish, NULL, "Replace origin's branch lanelab-dashboard with a folder"}};

static void print_steps(void) {
    puts("Answers comments such as `/lanelab -commit A vs B -profiler` on GitHub and Gitea.\n\n"
         "usage: lanelab bot STEP [OPTION...]");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (steps[i].heading) printf("\n%s\n", steps[i].heading);
        printf("  %-7s %-9s  %s\n", steps[i].name, steps[i].operand, steps[i].summary);
    }
    printf("\n%s\n\n`lanelab bot STEP --help` lists a step's options.\n", order_usage);
}

static Outcome take_step(size_t index, const Invocation *outer, GError **error) {
    g_autofree char *name = g_strconcat("bot ", steps[index].name, NULL),
                    *program = g_strconcat("lanelab ", name, NULL);
    const char *operand = steps[index].operand;
    g_autoptr(GOptionContext) parser = g_option_context_new(operand);
    g_set_prgname(program);
    g_option_context_set_summary(parser, steps[index].summary);
    Invocation invocation = {name, operand, *operand != '\0', g_strdupv(outer->arguments + 1), parser, outer->progress};
    Outcome outcome = steps[index].function(&invocation, error);
    g_strfreev(invocation.arguments);
    return outcome;
}

Outcome command_bot(Invocation *invocation, GError **error) {
    const char *word = invocation->arguments[1];
    for (size_t i = 0; word && i < G_N_ELEMENTS(steps); i++)
        if (g_str_equal(word, steps[i].name)) return take_step(i, invocation, error);
    if (word && g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word)) {
        print_steps();
        return OUTCOME_CLEAN;
    }
    lab_fail(error,
             "usage: lanelab bot STEP [OPTION...], such as `lanelab bot try /lanelab`; see `lanelab bot --help`");
    return OUTCOME_TROUBLE;
}

bool bot_start(Bot *bot, Invocation *invocation, const GOptionEntry *entries, const char *description, GError **error) {
    bot->tokens = tokens_take();
    if (entries) invocation_accept(invocation, entries);
    return invocation_parse(invocation, description, error) && (bot->settings = settings_load(error)) &&
           (bot->policy = policy_of(bot->settings, error));
}

void bot_clear(Bot *bot) {
    tokens_clear(&bot->tokens);
    g_clear_pointer(&bot->policy, policy_free);
    g_clear_pointer(&bot->settings, settings_free);
}

void bot_authorise_git(const Bot *bot) {
    g_autoptr(ForgeAddress) address = forge_locate(bot->settings, NULL);
    if (address) remote_authorise(address->web, tokens_choose(&bot->tokens, address->kind, NULL));
}
