/* A pool as a guest in someone else's process. */
#include "scan/cgroup.h"
#include "scan/pool.h"
#include "testing.h"
#include "trial.h"

#include <errno.h>
#include <limits.h>

static void use(lane_pool *pool) {
    trial t = trial_create();
    trial_prepare(&t, routine_named("select_if_i32"), 1 << 18, SHARE_HALF, 1);
    trial_run(&t, pool, BEFORE_GUARD);
    trial_destroy(&t);
}

static int threads_of_new_pool(int asked) {
    lane_pool *pool = eager(lane_pool_create(asked));
    int threads = lane_pool_threads(pool);
    use(pool);
    lane_pool_destroy(pool);
    return threads;
}

void test_pool_sizes(void) {
    CHECK(lane_pool_threads(NULL) == 1);
    lane_pool_destroy(NULL);
    CHECK(!lane_pool_create(-1) && errno == EINVAL);
    errno = 0;
    CHECK(!lane_pool_create_on(NULL, NULL, 2) && errno == EINVAL);
    CHECK(threads_of_new_pool(1) == 1 && threads_of_new_pool(5) == 5);

    int cpus = keep_to_cpus(INT_MAX);
#ifndef _WIN32
    if (lane_cgroup_cpus("") < cpus) cpus = lane_cgroup_cpus("");
#endif
    CHECK(threads_of_new_pool(0) == cpus);
    CHECK(keep_to_cpus(1) == 1);
    CHECK(threads_of_new_pool(0) == 1);
}

/* On a busy machine the workers may take a while to nod off, so any quiet spell will do. */
void test_idle(void) {
    lane_pool *pool = eager(lane_pool_create(16));
    use(pool);
    for (int spell = 0;; spell++) {
        CHECK(spell < 100);
        double before = process_cpu_ms();
        sleep_ms(100);
        if (process_cpu_ms() - before < 2) break;
    }
    use(pool);
    lane_pool_destroy(pool);
}

#ifndef _WIN32

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Were any worker open to it, this signal would end the process. */
void test_signals(void) {
    sigset_t wanted, mask;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    CHECK(pthread_sigmask(SIG_UNBLOCK, &wanted, NULL) == 0);
    lane_pool *pool = eager(lane_pool_create(4));
    CHECK(pthread_sigmask(SIG_BLOCK, &wanted, &mask) == 0 && !sigismember(&mask, SIGUSR1));

    CHECK(kill(getpid(), SIGUSR1) == 0);
    use(pool);
    sleep_ms(20);
    int received;
    CHECK(sigwait(&wanted, &received) == 0 && received == SIGUSR1);
    lane_pool_destroy(pool);
}

void test_fork(void) {
    lane_pool *pool = eager(lane_pool_create(4));
    use(pool);

    /* As if another thread were in a call. */
    pthread_mutex_lock(&pool->turn);
    pid_t child = fork();
    if (child == 0) {
        alarm(20);
        use(pool);
        CHECK(lane_pool_threads(pool) == 1);
        lane_pool_destroy(pool);
        _exit(0);
    }
    pthread_mutex_unlock(&pool->turn);

    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    use(pool);
    lane_pool_destroy(pool);
}

#endif
