#include "io/body_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TableTag body_table_tag(const BodyTable *table, size_t body)
{
    if (body < table->rows.count && table->rows.items) {
        return (TableTag){table->rows.items[body].name, table->rows.items[body].group};
    }
    return body < table->rows.count && table->tags ? table->tags[body] : (TableTag){"", 0};
}

double body_table_extra(const BodyTable *table, size_t row, const char *name)
{
    const ExtraColumns *columns = &table->extra_columns;
    for (size_t i = 0; i < columns->count && row * columns->count < table->extras.count; i++) {
        if (strcmp(columns->names[i], name) == 0) {
            return table->extras.items[row * columns->count + i];
        }
    }
    return NAN;
}

/* The tags are written over the rows, so this takes no memory before it gives some back. */
void body_table_shed(BodyTable *table)
{
    free(table->extras.items);
    table->extras = (ColumnValues){0};
    void *block = table->rows.items;
    bool tagged = false;
    for (size_t i = 0; block && i < table->rows.count; i++) {
        const TableTag tag = body_table_tag(table, i);
        memcpy((TableTag *)block + i, &tag, sizeof tag);
        tagged |= tag.name[0] != '\0' || tag.group != 0;
    }
    table->rows.items = NULL;
    if (tagged) {
        TableTag *smaller = realloc(block, table->rows.count * sizeof *smaller);
        table->tags = smaller ? smaller : block;
    } else {
        free(block);
    }
}

void body_table_release(BodyTable *table)
{
    free(table->rows.items);
    free(table->tags);
    free(table->extras.items);
    name_set_release(&table->names);
}
