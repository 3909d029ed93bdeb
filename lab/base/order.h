#ifndef LAB_ORDER_H
#define LAB_ORDER_H

/* -1, 0 or 1, to sort numbers of any type with the smallest first. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
