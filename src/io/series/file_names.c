#include "io/series/file_names.h"

#include <string.h>

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_letter(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

size_t name_token_length(const char *text)
{
    size_t length = text[0] != '\0';
    while (is_digit(text[0]) ? is_digit(text[length])
                             : is_letter(text[0]) && is_letter(text[length])) {
        length++;
    }
    return length;
}

size_t name_token_count(const char *name)
{
    size_t count = 0;
    for (; *name; name += name_token_length(name)) {
        count++;
    }
    return count;
}

/* Moves both past their numbers. */
static int compare_numbers(const char **first, const char **second)
{
    const char *a = *first + strspn(*first, "0");
    const char *b = *second + strspn(*second, "0");
    *first += name_token_length(*first);
    *second += name_token_length(*second);
    const ptrdiff_t longer = (*first - a) - (*second - b);
    return longer != 0 ? (longer > 0) - (longer < 0) : memcmp(a, b, (size_t)(*first - a));
}

int name_compare(const char *first, const char *second)
{
    const char *a = first;
    const char *b = second;
    int order = 0;
    while (order == 0 && (*a || *b)) {
        order = is_digit(*a) && is_digit(*b) ? compare_numbers(&a, &b)
                                             : (unsigned char)*a++ - (unsigned char)*b++;
    }
    return order != 0 ? order : strcmp(first, second);
}

bool names_are_alike(const char *first, const char *second)
{
    while (*first && *second) {
        if (is_digit(*first) && is_digit(*second)) {
            compare_numbers(&first, &second);
        } else if (*first++ != *second++) {
            return false;
        }
    }
    return *first == *second;
}
