#ifndef LAB_STUDENT_H
#define LAB_STUDENT_H

/* The log of the chance that Student's distribution exceeds `t` in magnitude, however small that is. */
double student_log_tails(double t, double degrees_of_freedom);

/* The t that Student's distribution exceeds in magnitude with probability `error_rate`. */
double student_critical_value(double error_rate, double degrees_of_freedom);

#endif
