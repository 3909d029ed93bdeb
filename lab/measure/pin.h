/* Holds us, and the children that we start meanwhile, to one core: sides that share a core share its noise. */
#ifndef LAB_PIN_H
#define LAB_PIN_H

#include <glib.h>
#include <sched.h>
#include <stdbool.h>

typedef struct {
    bool held;
    cpu_set_t allowed; /* before */
} Pin;

Pin pin_if(bool wanted);
void pin_release(Pin *pin);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pin, pin_release)

#endif
