#include "base/error.h"

#include <errno.h>

GQuark lab_error_quark(void) { return g_quark_from_static_string("lanelab"); }

bool lab_fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(LAB_ERROR, LAB_ERROR_TROUBLE, format, arguments));
    va_end(arguments);
    return false;
}

bool lab_fail_errno(GError **error, const char *subject) {
    return lab_fail(error, "%s: %s", subject, g_strerror(errno));
}
