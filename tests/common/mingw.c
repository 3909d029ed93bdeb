#include "mingw.h"

long double exp10l(long double x) { return powl(10, x); }
double exp10(double x) { return (double)exp10l(x); }
float exp10f(float x) { return (float)exp10l(x); }

double roundeven(double x) { return copysign(fabs(x - trunc(x)) == 0.5 ? 2 * round(x / 2) : round(x), x); }
float roundevenf(float x) { return (float)roundeven(x); }

char *stpcpy(char *to, const char *from) { return (char *)mempcpy(to, from, strlen(from) + 1) - 1; }
