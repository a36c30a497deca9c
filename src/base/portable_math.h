/* Elementary functions made of + - * / and sqrt alone, so they give the same bits on every CPU.
 * The C library's do not: it picks other code where there is fused multiply-add. Whatever reaches
 * the state or the pixels uses these. They are good to a few units in the last place, and meant
 * for set-up and for rare events, not for inner loops. */
#ifndef GRAVITTY_BASE_PORTABLE_MATH_H
#define GRAVITTY_BASE_PORTABLE_MATH_H

double portable_sin(double angle);
double portable_cos(double angle);
double portable_atan2(double y, double x);
double portable_exp(double x);

/* For x > 0; minus infinity otherwise. */
double portable_log(double x);

/* For base >= 0. The relative error grows with |exponent * log(base)|. */
double portable_pow(double base, double exponent);

#endif
