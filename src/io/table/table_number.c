#include "io/table/table_number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "io/decimal.h"

/* Room for any double written out in full with %f. */
enum {
    NUMBER_BYTES = 400
};

#define DIGITS "0123456789"
#define MINUS_SIGN "\xE2\x88\x92"

typedef struct Number {
    double value;
    char mark;
    bool may_be_thousands;
} Number;

static bool parse(const char *field, Number *number)
{
    char plain[NUMBER_BYTES];
    size_t length = 0;
    *number = (Number){0};
    for (field += strspn(field, " "); *field && length < sizeof plain - 1; field++) {
        char byte = *field;
        if (byte == '.' || (byte == ',' && isdigit((unsigned char)field[1]))) {
            number->mark = byte;
            byte = '.';
        } else if (byte == 'd' || byte == 'D') {
            byte = 'e';
        } else if (byte == 'x' || byte == 'X') {
            return false; /* Hexadecimal, in which a d is a digit. */
        } else if (byte == MINUS_SIGN[0] && strncmp(field, MINUS_SIGN, strlen(MINUS_SIGN)) == 0) {
            field += strlen(MINUS_SIGN) - 1;
            byte = '-';
        }
        plain[length++] = byte;
    }
    plain[length] = '\0';

    const char *end = decimal_scan(plain, &number->value);
    if (!end) {
        char *rest;
        number->value = strtod(plain, &rest); /* It knows NaN and infinity. */
        end = rest;
    }
    const char *digits = plain + strspn(plain, "+-");
    const size_t whole = strspn(digits, DIGITS);
    number->may_be_thousands = whole >= 1 && whole <= 3 && digits[0] != '0' &&
                               end == digits + whole + 4 && strspn(end - 3, DIGITS) == 3;
    return *field == '\0' && end != plain && end[strspn(end, " ")] == '\0';
}

bool number_is_one(const char *field)
{
    Number number;
    return parse(field, &number);
}

double number_or_nan(const char *field)
{
    Number number;
    return field[0] && parse(field, &number) ? number.value : NAN;
}

double number_or_date(const char *field)
{
    struct tm date = {0};
    const double number = number_or_nan(field);
    const char *rest = isnan(number) ? strptime(field, "%Y-%m-%d", &date) : NULL;
    if (!rest) {
        return isfinite(number) ? number : NAN;
    }
    double seconds = 0.0;
    if (*rest && (!(rest = strptime(rest + 1, "%H:%M", &date)) ||
                  (*rest == ':' && !decimal_scan(rest + 1, &seconds)))) {
        return NAN;
    }
    return (double)timegm(&date) + seconds;
}

bool number_read(const char *field, const char *what, size_t line, DecimalMark *decimal,
                 double *value, Error *error)
{
    Number number;
    if (!parse(field, &number) || !isfinite(number.value)) {
        const bool grouped = strpbrk(field, DIGITS) && !field[strspn(field, DIGITS "+-,.' ")];
        return error_input(error, "%s is '%.60s', not a finite number%s", what, field,
                           grouped ? "; write it with no thousands separators" : "");
    }
    if (number.mark && !decimal->mark) {
        *decimal = (DecimalMark){.mark = number.mark, .line = line};
    }
    if (number.mark && number.mark != decimal->mark) {
        return error_input(error,
                           "%s is '%.60s', but a number on line %zu has '%c': "
                           "use one decimal mark, and no thousands separators",
                           what, field, decimal->line, decimal->mark);
    }
    decimal->certain |= number.mark && !number.may_be_thousands;
    *value = number.value;
    return true;
}

/* Spreadsheets write semicolons exactly where the decimal mark is a comma. */
bool number_check_mark(const DecimalMark *decimal, Separator separator, Error *error)
{
    const char usual = separator == SEPARATOR_SEMICOLON ? ',' : '.';
    if (!decimal->mark || decimal->mark == usual || decimal->certain) {
        return true;
    }
    return error_input(error,
                       "the '%c' in numbers such as 1%c234 may mark thousands or decimals: "
                       "write 1234 or 1%c234",
                       decimal->mark, decimal->mark, usual);
}
