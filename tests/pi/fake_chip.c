/* Makes a process see a Raspberry Pi's GPIO chip. Preload it, with $FAKE_PI naming a folder that
 * fake_chip.py has prepared:
 *
 *   gpiochipN   a chip, holding its label
 *   lineN       a named pipe that carries the line's edge events; locking it claims the line
 *   lines       every line's state, shared with the test
 *   model, linux,revision   what the device tree says
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { LINE_COUNT = 28, MOST_FILES = 4096, DOZE_MICROSECONDS = 20000 };

struct line {
    __u64 flags, level, changes, first_change_ns; /* the test zeroes the last to time a change */
    __u64 refusals;                               /* claims to refuse as busy */
    char consumer[GPIO_MAX_NAME_SIZE];
};

static struct line *lines;
static _Atomic int edges_requested;
static struct line *line_of_file[MOST_FILES];

static int open_fake(const char *name, int flags) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAKE_PI"), name);
    return syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC);
}

__attribute__((constructor)) static void map_lines(void) {
    int file = open_fake("lines", O_RDWR);
    lines = mmap(NULL, LINE_COUNT * sizeof *lines, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}

static int starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

int open(const char *path, int flags, ...) {
    if (starts_with(path, "/dev/gpiochip") || starts_with(path, "/proc/device-tree/"))
        return open_fake(strrchr(path, '/') + 1, flags);
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

/* As a busy machine may, holds up lgpio's listening thread on its way to sleep, until just after
 * the first request for edges. */
int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    static __typeof__(pthread_cond_wait) *real_wait;
    if (!real_wait) real_wait = dlsym(RTLD_NEXT, "pthread_cond_wait");
    Dl_info symbol;
    if (dladdr(condition, &symbol) && symbol.dli_sname && !strcmp(symbol.dli_sname, "lgAlertCond")) {
        pthread_mutex_unlock(mutex);
        while (!edges_requested) usleep(1000);
        usleep(DOZE_MICROSECONDS);
        pthread_mutex_lock(mutex);
    }
    return real_wait(condition, mutex);
}

static int claim(unsigned offset) {
    char name[16];
    snprintf(name, sizeof name, "line%u", offset);
    int file = open_fake(name, O_RDWR | O_NONBLOCK);
    if (flock(file, LOCK_EX | LOCK_NB) == 0) return file;
    close(file);
    errno = EBUSY;
    return -1;
}

static int describe_chip(int chip, struct gpiochip_info *info) {
    *info = (struct gpiochip_info){.name = "gpiochip", .lines = LINE_COUNT};
    return pread(chip, info->label, sizeof info->label - 1, 0) < 0 ? -1 : 0;
}

static int describe_line(struct gpio_v2_line_info *info) {
    int file = claim(info->offset);
    if (file >= 0) {
        info->flags = GPIO_V2_LINE_FLAG_INPUT;
        return close(file);
    }
    info->flags = lines[info->offset].flags | GPIO_V2_LINE_FLAG_USED;
    strcpy(info->consumer, lines[info->offset].consumer);
    return 0;
}

static int request_line(struct gpio_v2_line_request *request) {
    struct line *line = &lines[request->offsets[0]];
    if (line->refusals) {
        line->refusals--;
        errno = EBUSY;
        return -1;
    }
    if ((request->fd = claim(request->offsets[0])) < 0) return -1;
    struct gpio_v2_line_event stale;
    while (read(request->fd, &stale, sizeof stale) > 0) continue;
    line_of_file[request->fd] = line;
    line->flags = request->config.flags;
    if (line->flags & GPIO_V2_LINE_FLAG_EDGE_RISING) edges_requested = 1;
    if (line->flags & GPIO_V2_LINE_FLAG_OUTPUT) line->level = 0;
    memcpy(line->consumer, request->consumer, sizeof line->consumer);
    return 0;
}

static int drive(struct line *line, __u64 level) {
    if (line->level != level) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        if (!line->first_change_ns) line->first_change_ns = now.tv_sec * 1000000000ULL + now.tv_nsec;
        line->changes++;
        line->level = level;
    }
    return 0;
}

int ioctl(int file, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    struct gpio_v2_line_values *values = argument;
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL: return describe_chip(file, argument);
    case GPIO_V2_GET_LINEINFO_IOCTL: return describe_line(argument);
    case GPIO_V2_GET_LINE_IOCTL: return request_line(argument);
    case GPIO_V2_LINE_SET_VALUES_IOCTL: return drive(line_of_file[file], values->bits & 1);
    case GPIO_V2_LINE_GET_VALUES_IOCTL: values->bits = line_of_file[file]->level; return 0;
    default: return syscall(SYS_ioctl, file, request, argument);
    }
}
