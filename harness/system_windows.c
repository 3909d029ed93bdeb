#include "serve.h"
#include "support.h"
#include "system.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static char *narrowed(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *result = harness_allocate((size_t)size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, result, size, NULL, NULL);
    return result;
}

static wchar_t *widened(const char *text) {
    const int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *result = harness_allocate((size_t)size * sizeof *result);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, result, size);
    return result;
}

/* The console's code page outlives the program. */
static UINT earlier_code_page;
static void restore_code_page(void) { SetConsoleOutputCP(earlier_code_page); }

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    restore_code_page();
    return FALSE;
}

/* The C library's arguments have lost what the local code page lacks, and may have had a glob expanded. */
char **harness_enter_system(int *argc, char **argv) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    earlier_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
        SetConsoleCtrlHandler(on_interrupt, TRUE);
    }

    wchar_t **arguments = CommandLineToArgvW(GetCommandLineW(), argc);
    if (!arguments) harness_die("out of memory");
    argv = harness_allocate(((size_t)*argc + 1) * sizeof *argv);
    for (int i = 0; i < *argc; i++) argv[i] = narrowed(arguments[i]);
    LocalFree(arguments);
    return argv;
}

const char *harness_program_name(void) {
    static char name[4 * MAX_PATH];
    wchar_t path[MAX_PATH + 1] = {0};
    GetModuleFileNameW(NULL, path, MAX_PATH);
    const wchar_t *slash = wcsrchr(path, L'\\');
    WideCharToMultiByte(CP_UTF8, 0, slash ? slash + 1 : path, -1, name, sizeof name, NULL, NULL);
    return name;
}

FILE *harness_open(const char *path, const char *mode) {
    wchar_t *wide_path = widened(path), *wide_mode = widened(mode);
    FILE *file = _wfopen(wide_path, wide_mode);
    free(wide_path);
    free(wide_mode);
    return file;
}

int64_t harness_now_ns(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * 1000000000 + ticks.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart;
}

bool harness_has_cpu_clock(void) { return false; }
int64_t harness_thread_cpu_ns(void) { return 0; }
int64_t harness_process_cpu_ns(void) { return 0; }
long harness_count_waits(void) { return 0; }
bool harness_has_other_threads(void) { return false; }

char *harness_cpu_name(void) {
    wchar_t name[256];
    DWORD size = sizeof name;
    if (RegGetValueW(HKEY_LOCAL_MACHINE, L"HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0", L"ProcessorNameString",
                     RRF_RT_REG_SZ, NULL, name, &size) != ERROR_SUCCESS)
        return NULL;
    for (size_t length = wcslen(name); length && name[length - 1] == L' ';) name[--length] = L'\0';
    return narrowed(name);
}

char *harness_commit_of_program(void) { return NULL; }

size_t harness_largest_cache(void) {
    DWORD size = 0;
    GetLogicalProcessorInformation(NULL, &size);
    SYSTEM_LOGICAL_PROCESSOR_INFORMATION *parts = harness_allocate(size);
    size_t largest = 0, count = GetLogicalProcessorInformation(parts, &size) ? size / sizeof *parts : 0;
    for (size_t i = 0; i < count; i++)
        if (parts[i].Relationship == RelationCache && parts[i].Cache.Size > largest) largest = parts[i].Cache.Size;
    free(parts);
    return largest;
}

void harness_greet(void) { harness_die("--serve is for lanelab, which runs on Linux; use --output FILE here"); }
void harness_serve(const harness_options *options) { (void)options; }
