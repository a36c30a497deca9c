/* Debian's static libraries call glibc's checked functions, which musl lacks. The test build for
 * musl links these unchecked ones, so that it need not compile every library again. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/select.h>

#define CHECKED(Result, name, ...)                                 \
    Result checked_##name(__VA_ARGS__) __asm__("__" #name "_chk"); \
    Result checked_##name(__VA_ARGS__)

#define RETURN_PRINTED(call)     \
    va_list arguments;           \
    va_start(arguments, format); \
    const int length = (call);   \
    va_end(arguments);           \
    return length

#define UNUSED __attribute__((unused))

CHECKED(int, vfprintf, FILE *file, UNUSED int flag, const char *format, va_list arguments)
{
    return vfprintf(file, format, arguments);
}

CHECKED(int, vsnprintf, char *text, size_t size, UNUSED int flag, UNUSED size_t room,
        const char *format, va_list arguments)
{
    return vsnprintf(text, size, format, arguments);
}

CHECKED(int, fprintf, FILE *file, UNUSED int flag, const char *format, ...)
{
    RETURN_PRINTED(vfprintf(file, format, arguments));
}

CHECKED(int, sprintf, char *text, UNUSED int flag, UNUSED size_t room, const char *format, ...)
{
    RETURN_PRINTED(vsprintf(text, format, arguments));
}

CHECKED(int, snprintf, char *text, size_t size, UNUSED int flag, UNUSED size_t room,
        const char *format, ...)
{
    RETURN_PRINTED(vsnprintf(text, size, format, arguments));
}

CHECKED(void *, memcpy, void *to, const void *from, size_t size, UNUSED size_t room)
{
    return memcpy(to, from, size);
}

CHECKED(void *, memset, void *to, int byte, size_t size, UNUSED size_t room)
{
    return memset(to, byte, size);
}

CHECKED(char *, strcpy, char *to, const char *from, UNUSED size_t room)
{
    return memcpy(to, from, strlen(from) + 1);
}

CHECKED(void, longjmp, jmp_buf place, int value)
{
    longjmp(place, value);
}

CHECKED(long, fdelt, long descriptor)
{
    return descriptor / (long)(8 * sizeof(long));
}
