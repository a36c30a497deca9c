#include "io/binary/frame_stream.h"

#include <stdio.h>
#include <string.h>

#include "base/scalar.h"

enum {
    BLOCK_VALUES = 8192,
    BLOCK_BYTES = BLOCK_VALUES * sizeof(double),
    MAX_TEXT_BYTES = 255,
    MAX_SLOTS = STANDARD_COLUMNS + MAX_COLUMNS,
};

typedef enum MessageKind {
    MESSAGE_HEAD,
    MESSAGE_NUMBERS,
    MESSAGE_TEXTS, /* Each with a NUL after it. */
    MESSAGE_BONDS,
    MESSAGE_WARNING,
    MESSAGE_FAILURE,
    MESSAGE_END,
} MessageKind;

typedef struct Message {
    MessageKind kind;
    bool repeats;
    size_t length; /* Of the block that follows. */
    size_t column;
    size_t first;
    size_t count;
    char name[RUN_NAME_BYTES];
} Message;

typedef union Block {
    FrameHead head;
    double numbers[BLOCK_VALUES];
    RowPair bonds[BLOCK_BYTES / sizeof(RowPair)];
    char text[BLOCK_BYTES + 1];
    Error error;
} Block;

typedef struct Receiver {
    Reader *reader;
    DataFrame *frame;
    bool seen[MAX_SLOTS];
    uint16_t columns[MAX_SLOTS]; /* The frame's, by the child's numbers. */
} Receiver;

static void send_block(MessageKind kind, Run run, bool repeats, const void *bytes, size_t length)
{
    Message message = {kind, repeats, length, run.column, run.first, run.count, ""};
    snprintf(message.name, sizeof message.name, "%s", run.name ? run.name : "");
    worker_send(&message, sizeof message);
    worker_send(bytes, length);
}

void frame_send_head(const FrameHead *head)
{
    send_block(MESSAGE_HEAD, (Run){0}, false, head, sizeof *head);
}

void frame_send_numbers(Run run, const double *values, size_t stride)
{
    if (stride == 0) {
        send_block(MESSAGE_NUMBERS, run, true, values, sizeof *values);
        return;
    }
    double block[BLOCK_VALUES];
    for (size_t done = 0; done < run.count; done += BLOCK_VALUES) {
        const size_t count = min_size(run.count - done, BLOCK_VALUES);
        for (size_t i = 0; i < count; i++) {
            block[i] = values[(done + i) * stride];
        }
        send_block(MESSAGE_NUMBERS, (Run){run.column, run.name, run.first + done, count}, false,
                   block, count * sizeof *block);
    }
}

void frame_send_texts(Run run, const char *const *texts, size_t stride)
{
    if (stride == 0) {
        send_block(MESSAGE_TEXTS, run, true, texts[0], strnlen(texts[0], MAX_TEXT_BYTES));
        return;
    }
    char block[BLOCK_BYTES];
    for (size_t done = 0, count; done < run.count; done += count) {
        size_t length = 0;
        for (count = 0; done + count < run.count && length + MAX_TEXT_BYTES < BLOCK_BYTES;
             count++) {
            const char *text = texts[(done + count) * stride];
            const size_t bytes = text ? strnlen(text, MAX_TEXT_BYTES) : 0;
            memcpy(block + length, text ? text : "", bytes);
            block[length + bytes] = '\0';
            length += bytes + 1;
        }
        send_block(MESSAGE_TEXTS, (Run){run.column, run.name, run.first + done, count}, false,
                   block, length);
    }
}

void frame_send_bonds(const RowPair *bonds, size_t count)
{
    for (size_t done = 0, some; done < count; done += some) {
        some = min_size(count - done, BLOCK_BYTES / sizeof *bonds);
        send_block(MESSAGE_BONDS, (Run){0}, false, bonds + done, some * sizeof *bonds);
    }
}

void frame_send_warning(const char *format, ...)
{
    char text[ERROR_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    send_block(MESSAGE_WARNING, (Run){0}, false, text, strlen(text));
}

void frame_send_end(bool whole, const Error *error)
{
    send_block(whole ? MESSAGE_END : MESSAGE_FAILURE, (Run){0}, false, error,
               whole ? 0 : sizeof *error);
}

static bool refuse_message(Error *error)
{
    return error_input(error, "the file is damaged: what was read from it makes no sense");
}

static bool take_head(DataFrame *frame, const FrameHead *head, Error *error)
{
    if (head->row_count > MAX_BODIES || frame->count > 0) {
        return refuse_message(error);
    }
    for (size_t i = 0; head->box.present && i < 9; i++) {
        if (!isfinite(head->box.edges[i / 3][i % 3]) || !isfinite(head->box.origin[i % 3])) {
            return error_input(error, "the file is damaged: its box is not finite");
        }
    }
    frame->has_time = isfinite(head->time);
    frame->time = head->time;
    frame->box = head->box;
    frame->is_cloud = head->is_cloud;
    frame->bonds_incomplete = head->bonds_incomplete;
    bool added = true;
    while (added && frame->count < head->row_count) {
        added = data_frame_add_row(frame, error);
    }
    return added;
}

/* Makes a run's column present. It is NULL if the trajectory has no place for it. */
static bool find_column(Receiver *receiver, const Message *run, Column **column, Error *error)
{
    DataFrame *frame = receiver->frame;
    if (run->column >= MAX_SLOTS || run->first > frame->count ||
        run->count > frame->count - run->first) {
        return refuse_message(error);
    }
    const bool is_extra = run->column >= STANDARD_COLUMNS;
    if (!receiver->seen[run->column]) {
        size_t index = run->column;
        if (!(!is_extra ? data_frame_use(frame, index, error)
              : run->kind == MESSAGE_TEXTS
                  ? reader_use_text(receiver->reader, frame, run->name, &index, error)
                  : reader_use_extra(receiver->reader, frame, run->name, strlen(run->name), &index,
                                     error))) {
            return false;
        }
        if (is_extra && index == 0) {
            line_reader_warn(receiver->reader->input, 0,
                             "%s is left out, since the first frame does not have it", run->name);
        }
        receiver->seen[run->column] = true;
        receiver->columns[run->column] = (uint16_t)index;
    }
    const size_t index = receiver->columns[run->column];
    *column = is_extra && index == 0 ? NULL : &frame->columns[index];
    return !*column ||
           (run->kind == MESSAGE_TEXTS ? (*column)->texts != NULL : (*column)->values != NULL) ||
           refuse_message(error);
}

/* As data_frame.h promises. */
static bool fits_column(size_t column, double value)
{
    return column <= COLUMN_Z     ? isfinite(value)
           : column < COLUMN_MASS ? true
           : column < COLUMN_NAME ? !(value < 0.0) && !isinf(value)
           : column == COLUMN_ID  ? value >= 0.0 && value < 0x1p64
                                  : value >= 0.0 && value <= UINT32_MAX;
}

static bool take_numbers(Column *column, const Message *run, const double *values, Error *error)
{
    if (run->length != (run->repeats ? 1 : run->count) * sizeof *values) {
        return refuse_message(error);
    }
    for (size_t i = 0; i < run->count; i++) {
        const double value = values[run->repeats ? 0 : i];
        if (run->column < STANDARD_COLUMNS && !fits_column(run->column, value)) {
            return error_input(error, "%s is %g for body %zu of the frame, which cannot be",
                               column->name, value, run->first + i + 1);
        }
        column->values[run->first + i] = value;
    }
    return true;
}

static bool take_texts(StringTable *strings, Column *column, const Message *run, const char *block,
                       Error *error)
{
    const char *kept = "";
    size_t offset = 0;
    for (size_t i = 0; i < run->count; i++) {
        if (offset > run->length) {
            return refuse_message(error);
        }
        if (i == 0 || !run->repeats) {
            const size_t length = strlen(block + offset);
            kept = length > 0 ? string_table_intern(strings, block + offset, length, error) : "";
            offset += run->repeats ? 0 : length + 1;
        }
        if (!kept) {
            return false;
        }
        column->texts[run->first + i] = kept;
    }
    return true;
}

static bool take_bonds(DataFrame *frame, const RowPair *bonds, size_t count, Error *error)
{
    for (const RowPair *bond = bonds; bond < bonds + count; bond++) {
        if (bond->rows[0] >= frame->count || bond->rows[1] >= frame->count) {
            return error_input(error, "a bond is to an atom that is not there");
        }
        if (!LIST_APPEND(&frame->bonds, *bond)) {
            return error_no_memory(error);
        }
    }
    return true;
}

static bool take_message(Receiver *receiver, const Message *message, Block *block, Error *error)
{
    Column *column = NULL;
    switch (message->kind) {
    case MESSAGE_HEAD:
        return take_head(receiver->frame, &block->head, error);
    case MESSAGE_NUMBERS:
        return find_column(receiver, message, &column, error) &&
               (!column || take_numbers(column, message, block->numbers, error));
    case MESSAGE_TEXTS:
        return find_column(receiver, message, &column, error) &&
               (!column ||
                take_texts(receiver->reader->strings, column, message, block->text, error));
    case MESSAGE_BONDS:
        return take_bonds(receiver->frame, block->bonds, message->length / sizeof(RowPair), error);
    case MESSAGE_WARNING:
        line_reader_warn(receiver->reader->input, 0, "%s", block->text);
        return true;
    default:
        return refuse_message(error);
    }
}

static bool receive_message(Worker *worker, Message *message, Block *block, Error *error)
{
    if (!worker_receive(worker, message, sizeof *message, error) ||
        !(message->length <= BLOCK_BYTES || refuse_message(error)) ||
        !worker_receive(worker, block, message->length, error)) {
        return false;
    }
    message->name[RUN_NAME_BYTES - 1] = block->text[message->length] = '\0';
    if (message->kind == MESSAGE_FAILURE) {
        error_input(error, "%.*s", ERROR_MESSAGE_BYTES - 1, block->error.message);
        error->kind = block->error.kind == ERROR_RUNTIME ? ERROR_RUNTIME : ERROR_INPUT;
    }
    return message->kind != MESSAGE_FAILURE;
}

ReadResult frame_receive(Worker *worker, Reader *reader, DataFrame *frame, FrameHead *head,
                         Error *error)
{
    Receiver receiver = {.reader = reader, .frame = frame};
    Message message;
    Block block;
    const InputState *state = input_state(reader->input->input);
    while (worker_wait(worker, &(state->leader ? state->leader : state)->interrupted)) {
        if (!receive_message(worker, &message, &block, error) ||
            (frame && message.kind != MESSAGE_END &&
             !take_message(&receiver, &message, &block, error))) {
            worker_stop(worker);
            return READ_FAILED;
        }
        if (message.kind == MESSAGE_HEAD) {
            *head = block.head;
        } else if (message.kind == MESSAGE_END) {
            return READ_OK;
        }
    }
    return READ_PENDING;
}
