/* The steps of `lanelab bot`. */
#ifndef LAB_CLI_BOT_H
#define LAB_CLI_BOT_H

#include "cli/command.h"
#include "forge/bot/policy.h"
#include "forge/client.h"

/* What a step starts from. */
typedef struct {
    Tokens tokens;
    Settings *settings;
    Policy *policy;
} Bot;

/* Parses the command line, takes the tokens out of the environment, and loads the settings. */
bool bot_start(Bot *bot, Invocation *invocation, const GOptionEntry *entries, const char *description, GError **error);
void bot_clear(Bot *bot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bot, bot_clear)

/* Gives git the forge's token, if there is a forge and a token. */
void bot_authorise_git(const Bot *bot);

CommandFunction bot_try, bot_accept, bot_measure, bot_reply, bot_setup;
CommandFunction bot_load, bot_record, bot_save, bot_publish;

#endif
