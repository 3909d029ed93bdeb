#ifndef LAB_STUDENT_H
#define LAB_STUDENT_H

/* The t that Student's distribution exceeds in magnitude with probability `error_rate`. */
double student_critical_value(double error_rate, double degrees_of_freedom);

#endif
