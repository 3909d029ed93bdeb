#include "stats/student.h"

#include <math.h>

/* The log of the regularised incomplete beta function, by its continued fraction (DLMF 8.17.22) in Lentz's form. */
static double log_incomplete_beta(double a, double b, double x) {
    if (x > (a + 1) / (a + b + 2)) return log1p(-exp(log_incomplete_beta(b, a, 1 - x)));
    double fraction = 1, upper = 1, lower = 0;
    for (int term = 1; term < 10000; term++) {
        double m = floor(term / 2.0);
        double numerator = term % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        double coefficient = numerator * x / ((a + term - 1) * (a + term));
        lower = 1 / (1 + coefficient * lower);
        upper = 1 + coefficient / upper;
        fraction *= upper * lower;
        if (fabs(upper * lower - 1) < 1e-13) break;
    }
    return lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x) - log(a * fraction);
}

double student_log_tails(double t, double degrees_of_freedom) {
    return log_incomplete_beta(degrees_of_freedom / 2, 0.5, degrees_of_freedom / (degrees_of_freedom + t * t));
}

double student_critical_value(double error_rate, double degrees_of_freedom) {
    double low = 1e-6, high = 1e18, goal = log(error_rate);
    while (high / low > 1 + 1e-9) {
        double t = sqrt(low * high);
        *(student_log_tails(t, degrees_of_freedom) > goal ? &low : &high) = t;
    }
    return high;
}
