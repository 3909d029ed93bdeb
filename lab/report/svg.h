/* Plots as inline SVG. Their colours come from the page's style sheet. */
#ifndef LAB_SVG_H
#define LAB_SVG_H

#include "report/report.h"

/* The class that gives a tone its colour. */
const char *tone_class(Tone tone);
void append_escaped(GString *out, const char *text);

void svg_append_plot(GString *out, const Plot *plot, Tone tone);

/* What heads a column of such plots: a scale, or a key. */
void svg_append_legend(GString *out, const Plot *plot);

void svg_append_heat_map(GString *out, const Block *map);

#endif
