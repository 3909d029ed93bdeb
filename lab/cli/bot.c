#include "cli/bot.h"

#include "forge/bot/remote.h"

static const CommandRow steps[] = {
    {.summary = "By hand, with no forge"},
    {"try", "COMMENT", 1, bot_try, "Run a comment's command here, and print the reply"},
    {.summary = "The three jobs that answer a comment"},
    {"accept", "[COMMENT]", 1, bot_accept, "Check a comment, pin its commits and acknowledge it"},
    {"measure", "", 0, bot_measure, "Build and measure a request's two commits in a sandbox"},
    {"reply", "", 0, bot_reply, "Print the reply, or post it"},
    {.summary = "For the workflows that `lanelab init` writes"},
    {"setup", "", 0, bot_setup, "Run the setting `setup`, which installs what the build needs"},
    {"load", "", 0, bot_load, "Add the history on origin's branch lanelab-history to the one here"},
    {"record", "", 0, bot_record, "Time HEAD against a baseline, and record the ratios"},
    {"save", "", 0, bot_save, "Add the history here to the branch lanelab-history"},
    {"publish", "FOLDER", 1, bot_publish, "Replace origin's branch lanelab-dashboard with a folder"},
    {0}};

Outcome command_bot(Invocation *invocation, GError **error) {
    g_autofree char *description = g_strconcat("A comment on GitHub or Gitea may say:\n", order_usage,
                                               "\n`lanelab bot STEP --help` lists a step's options.\n\n"
                                               "  lanelab bot try /lanelab\n"
                                               "  lanelab bot try '/lanelab -commit v1.0 vs main -profiler'\n",
                                               NULL);
    if (!invocation_parse_subcommands(invocation, steps, description, error)) return OUTCOME_TROUBLE;
    return invocation_descend(invocation, error);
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
