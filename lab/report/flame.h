/* Flame graphs as SVG. They are whole without their script, which adds zoom and search. */
#ifndef LAB_FLAME_H
#define LAB_FLAME_H

#include "profile/call_tree.h"

typedef enum { FLAME_A, FLAME_B, FLAME_DIFFERENCE } FlameView;

/* Both texts may hold anything. A page that holds the graph also needs the style and the script, once. */
char *flame_draw(const CallTree *tree, FlameView view, const char *title, const char *subtitle);

/* The same as a file of its own. */
char *flame_draw_alone(const CallTree *tree, FlameView view, const char *title, const char *subtitle);

extern const char flame_style[], flame_script[];

/* "+12.3 ns" */
char *time_change_text(double ns);

#endif
