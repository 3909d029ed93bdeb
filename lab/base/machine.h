/* The machine that we run on. Each text is for g_free. */
#ifndef LAB_MACHINE_H
#define LAB_MACHINE_H

char *machine_cpu(void);
char *machine_architecture(void);
char *machine_system(void);

#endif
